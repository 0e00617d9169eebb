#include "vm/runtime/heap/java_model.h"

#include <cstdio>

#include "gc/bump.h"
#include "gc/fates.h"
#include "vm/runtime/classes/unloading.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/history.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

std::string describe_last_collection(gc::Collection kind) {
  const HeapFigures heap = heap_figures();
  const size_t used = heap.total_bytes - heap.free_bytes;
  return fmt::format(
      "GC({}) Pause {} {}K->{}K({}K) {:.3f}ms", heap.collections.full_count + heap.collections.partial_count - 1,
      kind == gc::Collection::full ? "Full" : "Partial", (used + heap.collections.bytes_last_freed) / gc::kKiB,
      used / gc::kKiB, heap.total_bytes / gc::kKiB, static_cast<double>(heap.collections.last_nanos) / 1e6);
}

}  // namespace

void JavaModel::before_collection(gc::Collection kind) {
  is_collecting_ = true;
  gc::open_fast_path();  // the collection leaves no room, so the next allocation is seen all the same
  note_collection_start(kind);
  events::collection_beginning(kind);
}

void JavaModel::before_moving(const gc::Fates& fates) { events::objects_moving(fates); }

void JavaModel::after_collection(gc::Collection kind, Ref first_young) {
  is_collecting_ = false;
  sweep_continuations(kind, first_young);
  if (kind == gc::Collection::full) {
    unload_unmarked_classes();
    drop_dead_interned_strings();
  }
  forget_old_roots(first_young);
  rehash_monitors(kind, first_young);
  advance_soft_reference_clock();
  note_collection_end(kind);
  events::collection_ended(kind);
  PEEP_LOG(gc, "{}", describe_last_collection(kind));
  if (options().verbose_gc) {
    std::printf("[gc] %s\n", describe_last_collection(kind).c_str());
    std::fflush(stdout);
  }
}

}  // namespace peep::vm
