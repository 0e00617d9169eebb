#include "vm/runtime/heap/history.h"

#include <algorithm>
#include <utility>

#include "vm/runtime/classes/unloading.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

LastCollection last_partial, last_full;
const LastCollection* latest = &last_partial;
std::string_view next_cause = gc_cause::kAllocation;
HeapUse peak;
size_t most_class_bytes = 0;

LastCollection& record_of(gc::Collection kind) { return kind == gc::Collection::full ? last_full : last_partial; }

}  // namespace

HeapUse heap_use() {
  const HeapFigures heap = heap_figures();
  return {heap.total_bytes - heap.free_bytes, heap.total_bytes};
}

// Use only grows between collections, so the peak is now or was at the start of one.
HeapUse peak_heap_use() {
  const HeapUse now = heap_use();
  peak = {std::max(peak.used_bytes, now.used_bytes), std::max(peak.total_bytes, now.total_bytes)};
  return peak;
}

void reset_peak_heap_use() { peak = {}; }

size_t class_bytes() {
  const size_t bytes = defined_class_bytes();
  most_class_bytes = std::max(most_class_bytes, bytes);
  return bytes;
}

size_t peak_class_bytes() { return std::max(class_bytes(), size_t{most_class_bytes}); }

void reset_peak_class_bytes() { most_class_bytes = 0; }

const LastCollection& last_collection(gc::Collection kind) { return record_of(kind); }

const LastCollection& last_collection() { return *latest; }

void note_collection_cause(std::string_view cause) { next_cause = cause; }

void note_collection_start(gc::Collection kind) {
  peak_heap_use();
  LastCollection& record = record_of(kind);
  record.kind = kind;
  ++record.number;
  record.cause = std::exchange(next_cause, gc_cause::kAllocation);
  record.start_nanos = uptime_nanos();
  record.before = heap_use();
  record.class_bytes_before = class_bytes();
}

void note_collection_end(gc::Collection kind) {
  LastCollection& record = record_of(kind);
  record.end_nanos = uptime_nanos();
  record.after = heap_use();
  record.class_bytes_after = class_bytes();
  latest = &record;
}

}  // namespace peep::vm
