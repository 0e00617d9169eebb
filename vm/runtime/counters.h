// The counts that the collector does not keep, and the one place where all of them become a sample.
#pragma once

#include <cstdint>

#include "stats/counters/counters.h"

namespace peep::vm {

struct Counters {
  int64_t idle_nanos = 0;
  int64_t threads_allocated = 0;
  int64_t thread_switches = 0;
  int64_t contended_entries = 0;
  int64_t monitors_allocated = 0;
  int64_t stacks_allocated = 0;
  int64_t max_stack_slots = 0;
  int64_t throws = 0;
  int64_t branches_granted = 0;  // those taken, plus what is left of the allowance
  int64_t calls_granted = 0;     // likewise

  int64_t classes_loaded = 0;
  int64_t classes_unloaded = 0;
  int64_t threads_started = 0;
  int64_t peak_threads = 0;
};
inline Counters counters;

stats::Sample take_sample();

}  // namespace peep::vm
