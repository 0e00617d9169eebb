#include "vm/instruments/counters/sample.h"

#include "vm/runtime/heap/heap.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {

stats::Sample take_sample() {
  using enum stats::Tag;
  const auto millis = [](uint64_t nanos) { return nanos / 1'000'000; };
  const HeapFigures heap = heap_figures();
  const gc::HeapCounters& collections = heap.collections;

  stats::Sample sample;
  const auto set = [&](stats::Tag tag, uint64_t value) { sample[tag] = static_cast<int64_t>(value); };
  set(wall_time, millis(measured_epoch_nanos()));
  set(wait_time, millis(counters.idle_nanos));
  // Rounded first, so that the three reported figures add up.
  set(gc_time, millis(collections.full_nanos) + millis(collections.partial_nanos));
  set(full_gc_time, millis(collections.full_nanos));
  set(partial_gc_time, millis(collections.partial_nanos));
  set(last_gc_time, millis(collections.last_nanos));
  set(max_fullgc_time, millis(collections.max_full_nanos));
  set(max_partgc_time, millis(collections.max_partial_nanos));
  set(full_gc_count, collections.full_count);
  set(partial_gc_count, collections.partial_count);
  set(bytes_last_freed, collections.bytes_last_freed);
  set(bytes_total_freed, collections.bytes_total_freed);
  set(bytes_total_allocated, heap.bytes_allocated);
  set(objects_total_allocated, heap.objects_allocated);
  set(threads_allocated, counters.threads_allocated);
  set(thread_switch_count, counters.thread_switches);
  set(contended_monitor_count, counters.contended_entries);
  set(monitors_allocated, counters.monitors_allocated);
  set(stacks_allocated, counters.stacks_allocated);
  set(max_stack_size, counters.max_stack_slots);
  set(throw_count, counters.throws);
  set(branch_count, branches_taken());
  set(heap_free, heap.free_bytes);
  set(heap_total, heap.total_bytes);
  return sample;
}

}  // namespace peep::vm
