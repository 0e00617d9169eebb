#include "vm/inspect/usage.h"

#include <utility>

#include "vm/heap/heap.h"
#include "vm/inspect/counters.h"
#include "vm/inspect/observation.h"
#include "vm/threads/environment.h"
#include "vm/threads/thread.h"

namespace peep::vm {
namespace {

LastCollection last_partial, last_full;
HeapUse peak;

LastCollection& record_of(gc::Collection kind) { return kind == gc::Collection::full ? last_full : last_partial; }

}  // namespace

int64_t uptime_nanos() {
  static const int64_t start = monotonic_nanos();
  return monotonic_nanos() - start;
}

void charge_thread(Thread& thread) {
  static int64_t charged_nanos = 0;
  static int64_t charged_bytes = 0;
  const int64_t nanos = working_nanos();
  const auto bytes = static_cast<int64_t>(heap_figures().bytes_allocated);
  thread.usage.running_nanos += nanos - std::exchange(charged_nanos, nanos);
  thread.usage.allocated_bytes += bytes - std::exchange(charged_bytes, bytes);
}

HeapUse heap_use() {
  const HeapFigures heap = heap_figures();
  return {heap.total_bytes - heap.free_bytes, heap.total_bytes};
}

// Use only grows between collections, so the peak is now or was at the start of one.
HeapUse peak_heap_use() {
  if (const HeapUse now = heap_use(); now.used_bytes > peak.used_bytes) peak = now;
  return peak;
}

void reset_peak_heap_use() { peak = {}; }

const LastCollection& last_collection(gc::Collection kind) { return record_of(kind); }

void note_collection_start(gc::Collection kind) {
  peak_heap_use();
  record_of(kind).start_nanos = uptime_nanos();
  record_of(kind).before = heap_use();
  observe_collection_start();
}

void note_collection_end(gc::Collection kind) {
  record_of(kind).end_nanos = uptime_nanos();
  record_of(kind).after = heap_use();
  observe_collection_end(kind);
}

}  // namespace peep::vm
