#include "vm/jdk/common/management/thread_usage.h"

#include <utility>

#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

bool is_measuring = false, is_timing_contention = false;

}  // namespace

void start_measuring_threads() {
  is_measuring = true;
  events::switching.listen(charge_thread);
}

bool measures_threads() { return is_measuring; }

void time_contention(bool is_wanted) {
  is_timing_contention = is_wanted;
  events::state_changing.listen(charge_state, is_wanted);
}

bool times_contention() { return is_timing_contention; }

void charge_thread(Thread& thread) {
  static int64_t charged_nanos = 0;
  static int64_t charged_bytes = 0;
  const int64_t nanos = working_nanos();
  const auto bytes = static_cast<int64_t>(heap_figures().bytes_allocated);
  thread.usage.running_nanos += nanos - std::exchange(charged_nanos, nanos);
  thread.usage.allocated_bytes += bytes - std::exchange(charged_bytes, bytes);
}

void charge_state(Thread& thread) {
  using enum Thread::State;
  const int64_t now = monotonic_nanos();
  const int64_t nanos = now - std::exchange(thread.usage.state_start_nanos, now);
  if (thread.state == entering_monitor) thread.usage.blocked_nanos += nanos;
  if (thread.state == waiting || thread.state == sleeping || thread.state == parked) thread.usage.waited_nanos += nanos;
}

}  // namespace peep::vm
