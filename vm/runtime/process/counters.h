// The counts that the collector does not keep. Branches and calls are in threads/time_slice.h.
#pragma once

#include <cstdint>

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

  int64_t classes_loaded = 0;
  int64_t classes_unloaded = 0;
  int64_t threads_started = 0;
  int64_t peak_threads = 0;
};
inline Counters counters;

}  // namespace peep::vm
