#include "vm/instruments/counters/statistics.h"

#include "vm/instruments/counters/sample.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

// The fields that are kept here. The rest are looked up for each post.
constinit stats::PagePost kept;
size_t surviving_young_bytes = 0;

void count_threads(stats::Statistics& statistics) {
  using enum Thread::State;
  statistics.threads_total = std::ssize(live_threads());
  statistics.threads_wait_io = count_blocked(awaiting_descriptor);
  statistics.threads_wait_mutex =
      count_blocked(entering_monitor) + count_blocked(awaiting_native_lock) + count_blocked(awaiting_class);
  statistics.threads_wait_cond_var =
      count_blocked(waiting) + count_blocked(sleeping) + count_blocked(parked) + count_blocked(awaiting_vm);
  statistics.threads_wait_signal = count_blocked(awaiting_signal);
  statistics.threads_in_ml = statistics.threads_total - statistics.threads_wait_io - statistics.threads_wait_mutex -
                             statistics.threads_wait_cond_var - statistics.threads_wait_signal;
}

}  // namespace

stats::PagePost take_statistics() {
  const HeapFigures heap = heap_figures();
  stats::PagePost post = kept;
  stats::Statistics& statistics = post.statistics;
  statistics.counters = take_sample();
  statistics.size_heap = heap.total_bytes;
  statistics.size_allocation = heap.young_bytes - surviving_young_bytes + heap.nursery_free_bytes;
  statistics.size_allocation_free = heap.nursery_free_bytes;
  statistics.gc_full_gcs = heap.collections.full_count;
  statistics.gc_partial_gcs = heap.collections.partial_count;
  count_threads(statistics);
  return post;
}

void update_cpu_times() {
  stats::charge_cpu_time(kept.statistics, stats::CpuTime::of_this_process(), kept.is_collecting != 0);
}

void begin_collection_statistics() {
  update_cpu_times();
  kept.is_collecting = 1;
}

void end_collection_statistics(gc::Collection kind) {
  update_cpu_times();
  kept.is_collecting = 0;
  const HeapFigures heap = heap_figures();
  surviving_young_bytes = heap.young_bytes;
  kept.statistics.size_heap_free_last_gc = heap.free_bytes;
  if (kind == gc::Collection::full) kept.statistics.size_heap_free_last_full_gc = heap.free_bytes;
}

void set_user_counter(size_t index, int64_t value) { kept.statistics.user_counters[index] = value; }

}  // namespace peep::vm
