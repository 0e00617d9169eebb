#include "vm/profile/time.h"

#include <algorithm>
#include <random>
#include <utility>

#include "vm/calls/engine.h"
#include "vm/heap/heap.h"
#include "vm/inspect/counters.h"
#include "vm/profile/profiling.h"
#include "vm/threads/environment.h"

namespace peep::vm {
namespace {

// Looks at the stack come unevenly, so a reported sample is a tick of the time that they were charged.
constexpr int64_t kNanosPerSample = 10'000;
constexpr int64_t kLongNativeCallNanos = 5'000;

// The number varies, so that it cannot keep step with a loop.
constexpr int32_t kFewestStepsPerLook = 500, kMostStepsPerLook = 2500;

// The part of a budget that the interpreter has not been given yet. The count of what has been spent stays right.
template <class Count>
struct Reserve {
  Count& allowed;
  int64_t& granted;
  Count withheld = 0;

  void withhold(Count count) {
    withheld += count;
    allowed -= count;
    granted -= count;
  }

  void ration() {
    static std::minstd_rand generator;  // not the seed's, whose sequence the program sees
    withhold(-withheld);
    withhold(
        std::max<Count>(0, allowed - std::uniform_int_distribution(kFewestStepsPerLook, kMostStepsPerLook)(generator)));
  }
};

constinit Reserve<int64_t> branch_reserve{allowance.branches, counters.branches_granted};
constinit Reserve<int32_t> call_reserve{allowance.calls, counters.calls_granted};

int64_t sampled_until = 0;
int64_t sampled_collector_nanos = 0;

int64_t collector_nanos() {
  const gc::HeapCounters collections = heap_figures().collections;
  return static_cast<int64_t>(collections.full_nanos + collections.partial_nanos);
}

void restart_stopwatch() {
  sampled_until = measured_nanos();
  sampled_collector_nanos = collector_nanos();
}

void add_time(const Place& place, int64_t nanos) {
  TimeSpent& spent = lasting<TimeRows>()[place_id(place)];
  static int64_t total_nanos = 0;
  const int64_t ticks_before = total_nanos / kNanosPerSample;
  spent.samples += (total_nanos += nanos) / kNanosPerSample - ticks_before;
  spent.nanos += nanos;
}

// Takes the collector's share out of the time since the last sample, and charges at most `limit` of the rest.
void sample_up_to(int64_t limit) {
  const int64_t total_collecting = collector_nanos();
  const int64_t collecting = total_collecting - std::exchange(sampled_collector_nanos, total_collecting);
  if (collecting != 0) add_time({.via = kCollector}, collecting);
  sampled_until += collecting;

  Place place = place_of(current_place());
  place.builds_strings = 0;
  // The call that has just blocked the thread took none of this time.
  if (current_thread->state != Thread::State::runnable && place.stack != kNoStack && place.is_linkage == 0) {
    place.via = kNoMethod;
  }
  if (place.via != kNoMethod) {
    for (const Position position : CallStack(*current_thread)) {
      const MethodId method = method_id(*position.method);
      if (method == kGeneratedCode) continue;
      if (!method_record(method).is_monitored) place.via = method;
      break;
    }
  }
  const int64_t nanos = std::clamp<int64_t>(measured_nanos() - sampled_until, 0, limit);
  add_time(place, nanos);
  sampled_until += nanos;
}

}  // namespace

void watch_time(bool watch) {
  profiling.time_watchers += watch ? 1 : -1;
  if (watch) restart_stopwatch();
}

void resume_timing() {
  restart_stopwatch();
  branch_reserve.withheld = call_reserve.withheld = 0;
  branch_reserve.ration();
  call_reserve.ration();
}

bool continue_sampled_slice() {
  const bool needs_calls = allowance.calls < 0, needs_branches = allowance.branches < 0;
  if ((needs_calls && call_reserve.withheld == 0) || (needs_branches && branch_reserve.withheld == 0)) return false;
  take_time_sample();
  if (needs_branches) branch_reserve.ration();
  if (needs_calls) {
    ++allowance.calls;  // the call starts afresh, and is charged again
    call_reserve.ration();
  }
  return true;
}

void continue_after_throw() { call_reserve.ration(); }

void forfeit_withheld_calls() { call_reserve.withheld = 0; }

void take_time_sample() { sample_up_to(INT64_MAX); }

// What came before the call is left for the slice's own sample.
void note_native_call(int64_t start_nanos) {
  const int64_t nanos = measured_nanos() - start_nanos;
  if (nanos >= kLongNativeCallNanos && profiling.time_watchers != 0) sample_up_to(nanos);
}

}  // namespace peep::vm
