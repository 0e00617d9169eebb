// The clock must be slow enough that work finishes within a generous timeout, and fast enough that a thread which
// spins until a sleeper wakes does not take the sleep's length in real time. So it runs faster for a sleep than for a
// timeout, faster again while the threads only spin, and ever faster the longer one deadline has been outstanding.
#include "vm/instruments/explore/pace.h"

#include <algorithm>
#include <utility>

#include "vm/instruments/explore/ending.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm::explore {

Pace pace;

namespace {

struct Gear {
  double nanos_per_step;
  double patience;  // the steps after which the clock has doubled what it would otherwise show
};

constexpr Gear kNothingDue{50, 1e30}, kTimeoutDue{50, 16e6}, kSleepDue{1000, 250e3};
// A test often sleeps while a library does real work.
constexpr Gear kSleepDueInTest{100, 4e6};
constexpr uint64_t kStepsPerTick = 256;
constexpr double kSpinningFactor = 16;
constexpr int64_t kTimerSlackNanos = kNanosPerMilli;
constexpr int64_t kLongestTickNanos = 3600 * kNanosPerSecond;
constexpr int64_t kEndOfTime = kForever / 2;  // a later deadline means "for ever"

uint64_t last_tick = 0;
const Gear* last_gear = nullptr;
double steps_in_gear = 0;

Thread* next_sleeper() {
  for (const auto& [deadline, thread] : pending_deadlines()) {
    if (deadline >= kEndOfTime) break;
    if (!runner_of(*thread).is_service) return thread;
  }
  return nullptr;
}

const Gear& choose_gear() {
  if (next_sleeper() != nullptr) {
    // A daemon that sleeps may be a watchdog.
    if (!is_nap_due()) return kTimeoutDue;
    return run->is_test && pace.has_progressed ? kSleepDueInTest : kSleepDue;
  }
  return pace.has_read_clock && !pace.has_progressed ? kSleepDue : kNothingDue;
}

void pass_time(int64_t nanos) {
  if (time_to_next_wake() <= nanos) steps_in_gear = 0;
  if (monotonic_nanos() < kEndOfTime) skip_time(nanos);
  wake_overdue_threads();
}

uint64_t extra_steps = 0, steps_with_progress = 0;
int barren_extensions = 0;

uint64_t steps_allowed() {
  const stats::Order& order = run->order;
  if (run->phase == Run::Phase::prologue) return std::max(order.step_limit, stats::kDefaultStepLimit) + extra_steps;
  return std::min(order.step_limit + extra_steps, order.patience);
}

// A long run reaches new code, or at least works, where an endless one spins or waits for a timer.
bool extend_limit() {
  constexpr int kMostBarren = 20;
  constexpr uint64_t kStretch = stats::kDefaultStepLimit, kMostIdles = 50'000;
  if (run->phase != Run::Phase::prologue && !run->order.is_open_ended) return false;
  const bool has_worked = std::exchange(steps_with_progress, 0) > kStretch / 2 && pace.idles < kMostIdles;
  barren_extensions = std::exchange(pace.has_found_site, false) ? 0 : barren_extensions + 1;
  pace.idles = 0;
  if (!has_worked || barren_extensions > kMostBarren) return false;
  extra_steps += kStretch;
  return true;
}

}  // namespace

void restart_pace() {
  pace = {};
  last_tick = run->outcome.steps;
  last_gear = nullptr;
  extra_steps = steps_with_progress = 0;
  barren_extensions = 0;
}

void tick() {
  const uint64_t steps = run->outcome.steps;
  if (pace.has_progressed) steps_with_progress += steps - last_tick;
  if (steps > steps_allowed() && !extend_limit()) fail(stats::Ending::step_limit);
  const Gear& gear = choose_gear();
  if (std::exchange(last_gear, &gear) != &gear) steps_in_gear = 0;
  const double work = static_cast<double>(steps - last_tick) * (pace.has_progressed ? 1 : kSpinningFactor);
  const double lateness = (steps_in_gear += work) / gear.patience;
  const double nanos = work * gear.nanos_per_step * (1 + 5 * lateness * lateness * lateness * lateness);
  pass_time(std::min(static_cast<int64_t>(std::min<double>(nanos, kLongestTickNanos)), time_to_next_wake()));
  last_tick = steps;
  // Where the limit can move, it must not move the ticks, or the clock would depend on it.
  pace.next_tick = steps + kStepsPerTick;
  if (run->phase != Run::Phase::prologue && !run->order.is_open_ended) {
    pace.next_tick = std::min(pace.next_tick, steps_allowed() + 1);
  }
  pace.has_progressed = pace.has_read_clock = false;
}

int64_t time_to_next_wake() {
  const Thread* sleeper = next_sleeper();
  return sleeper != nullptr ? std::max<int64_t>(0, sleeper->deadline->first - monotonic_nanos()) : kForever;
}

// A thread that has started others sleeps to wait for them. Another's long sleep more likely stands for slow work, and
// a daemon's for a watchdog, and correct programs count on both to last.
bool is_hopeful_sleep_due() {
  constexpr int64_t kLongestOfStarter = kNanosPerSecond, kLongestOfWorker = 200 * kNanosPerMilli;
  constexpr int64_t kTimeoutMargin = 4;
  const auto is_hopeful = [](Thread& thread) {
    return thread.state == Thread::State::sleeping && (runner_of(thread).has_started_threads || !thread.is_daemon);
  };
  Thread* sleeper = next_sleeper();
  const int64_t nanos = time_to_next_wake();
  if (sleeper == nullptr || nanos > (runner_of(*sleeper).has_started_threads ? kLongestOfStarter : kLongestOfWorker)) {
    return false;
  }
  const int64_t horizon = monotonic_nanos() + kTimeoutMargin * nanos;
  for (const auto& [deadline, thread] : pending_deadlines()) {
    if (deadline > horizon) break;
    if (!runner_of(*thread).is_service && !is_hopeful(*thread)) return false;
  }
  return true;
}

bool is_nap_due() {
  const Thread* sleeper = next_sleeper();
  return sleeper != nullptr && sleeper->state == Thread::State::sleeping && !sleeper->is_daemon;
}

bool is_own_timeout_due() {
  Thread* sleeper = next_sleeper();
  if (sleeper == nullptr) return false;
  for (const Position position : CallStack(sleeper->stack)) {
    if (position.method->owner->name == "peep/Heap") return false;  // it sleeps to let the others get on
  }
  if (const Class* user = nearest_user(CallStack(sleeper->stack))) return is_subject(*user);
  return runner_of(*sleeper).starter != Runner::Starter::scaffolding;
}

void skip_to_next_wake() {
  const int64_t now = monotonic_nanos();
  const int64_t last = std::prev(pending_deadlines().upper_bound(now + time_to_next_wake() + kTimerSlackNanos))->first;
  pass_time(std::max<int64_t>(0, last - now));
}

}  // namespace peep::vm::explore
