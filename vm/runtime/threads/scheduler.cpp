// Threads take turns in the order that they became runnable.
//
// A thread with no C++ frames runs on a carrier: a fiber whose loop takes one such thread after another. When a
// thread must give way with C++ frames beneath it, it keeps its fiber, and another carrier takes over the loop.
#include "vm/runtime/threads/scheduler.h"

#include <algorithm>
#include <cerrno>
#include <deque>
#include <utility>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/host.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/pulse.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/stack.h"

namespace peep::vm {

Thread* current_thread = nullptr;

namespace {

using State = Thread::State;

constexpr int kShortSlicesPerLook = 64;
constexpr int64_t kPollIntervalNanos = 500'000;
// A sleep that ends later than this means "for ever", and skipping to its end would overflow the clocks.
constexpr int64_t kFarDeadline = kForever / 2;
constexpr size_t kSpareCarriers = 16;
constexpr int64_t kBranchesAfterWaking = 1000;

std::deque<Thread*> run_queue;
std::multimap<int64_t, Thread*> deadlines;
std::vector<Fiber*> spare_carriers;
bool is_in_overtime = false;
size_t in_state[static_cast<size_t>(State::finished)];  // meaningless for `runnable`

void cancel_deadline(Thread& thread) {
  if (std::exchange(thread.has_deadline, false)) deadlines.erase(thread.deadline);
}

void set_state(Thread& thread, State state) {
  events::state_changing(thread);
  --in_state[static_cast<size_t>(thread.state)];
  ++in_state[static_cast<size_t>(state)];
  thread.state = state;
  mirror_state(thread);
}

// By the program's clock, so that a seeded run polls at the same points each time.
bool is_time_to_poll() {
  static int64_t next_poll = 0;
  const int64_t now = monotonic_nanos();
  if (now < next_poll) return false;
  next_poll = now + kPollIntervalNanos;
  return true;
}

// Clocks and descriptors cost more than a switch does, so threads that block often share one look.
void look_outside() {
  static int short_slices = 0;
  const bool is_urged = pulse::take_urging();
  if (was_slice_cut_short() && ++short_slices < kShortSlicesPerLook && !is_urged) return;
  short_slices = 0;
  events::progress();
  wake_overdue_threads();
  if (is_time_to_poll() || is_urged) host::poll_descriptors();
}

// As in a finalizer, a cleaning action or a listener.
bool is_in_programs_code(const Thread& thread) {
  for (const Position position : CallStack(thread.stack)) {
    if (position.method->owner->origin->maker == Origin::Maker::user) return true;
  }
  return false;
}

// The JDK's cleaner wakes every minute for ever, which is no reason to run the clock ahead.
bool skip_to_deadline() {
  if (count_blocked(State::awaiting_descriptor) != 0) return false;
  const auto first = std::ranges::find_if(deadlines, [](const auto& entry) { return !is_jdk_service(*entry.second); });
  if (first == deadlines.end() || first->first >= kFarDeadline) return false;
  const auto next =
      std::find_if(deadlines.begin(), first, [](const auto& entry) { return is_in_programs_code(*entry.second); });
  skip_time(std::max<int64_t>(0, next->first - monotonic_nanos()));
  return true;
}

void wait_for_next_event() {
  if (events::steering != nullptr && events::steering->pass_idle_time()) return;
  if (is_seeded() && skip_to_deadline()) return;
  // Real time must not reach a seeded clock for what is ready already.
  if (is_seeded()) host::poll_descriptors();
  if (!run_queue.empty()) return;
  const int64_t patience =
      deadlines.empty() ? kForever : std::max<int64_t>(0, deadlines.begin()->first - monotonic_nanos());
  const int64_t start = measured_nanos();
  events::sleeping();
  int64_t limit = patience;
  events::sleep_limited(limit);
  pulse::is_idle = true;
  host::sleep_on_descriptors(limit);
  pulse::is_idle = false;
  pulse::beat();
  int64_t waited = measured_nanos() - start;
  events::slept(waited);
  counters.idle_nanos += waited;
  skip_time(std::min(waited, patience));
}

void idle_until_runnable() {
  for (wake_overdue_threads(); run_queue.empty(); wake_overdue_threads()) {
    events::idle();
    wait_for_next_event();
    events::progress();
    host::poll_descriptors();
  }
}

// Puts the thread back in the queue, if it can go on.
void requeue(Thread& thread, bool is_in_callback) {
  // Native code may hold a lock around a callback that no hook can see, such as a spin lock. So a callback gets one
  // more slice to finish in.
  is_in_overtime = is_in_callback && !was_slice_cut_short() && !is_in_overtime && events::steering == nullptr;
  run_queue.insert(is_in_overtime ? run_queue.begin() : run_queue.end(), &thread);
}

Thread& take_next() {
  if (run_queue.empty()) idle_until_runnable();
  Thread* next = events::steering != nullptr ? &events::steering->choose_next() : run_queue.front();
  if (next == run_queue.front()) {
    run_queue.pop_front();
  } else {
    run_queue.erase(next == run_queue.back() ? run_queue.end() - 1 : std::ranges::find(run_queue, next));
  }
  next->is_queued = false;
  return *next;
}

void switch_to(Thread& next) {
  Thread* previous = current_thread;
  PEEP_LOG(thread, "switch from {} to {}", previous->serial, next.serial);
  ++counters.thread_switches;
  events::switching(*previous);
  inflate_pending_locks();
  assert(previous->fiber == nullptr && "only a thread that is switched out holds a fiber");
  previous->handles = std::exchange(Handle::innermost, next.handles);
  current_thread = &next;
  next.stack.mount();
  note_young_roots(next);
  if (previous->state == State::finished) delete previous;
}

// Makes the next thread current. The caller must then move to that thread's fiber, if it has one.
Thread& advance(bool is_in_callback = false) {
  assert_may_switch();
  Thread& previous = *current_thread;
  const bool can_go_on = previous.state == State::runnable && !previous.is_queued;
  events::slice_ended();
  if (events::steering != nullptr) events::steering->note_stop(previous);
  pulse::beat();
  look_outside();
  if (can_go_on) {
    requeue(previous, is_in_callback);
  } else {
    is_in_overtime = false;
  }
  Thread& next = take_next();
  if (&next != &previous) switch_to(next);
  begin_slice();
  return next;
}

// Returns false if the thread has blocked again.
bool run_resumption(Thread& thread) {
  if (const Thread::Resumption resumption = std::exchange(thread.resumption, nullptr)) {
    if (!attempt([&] { resumption(thread); })) return true;
  }
  return thread.state == State::runnable && !thread.is_queued;
}

// Returns whether the thread has done its work.
bool run_work(Thread& thread) {
  if (thread.stage != Thread::Stage::working) return true;
  if (thread.service == nullptr) return engine::run();
  if (!attempt(thread.service)) fatal("a service thread ended with " + take_exception()->cls().java_name());
  return true;
}

[[noreturn]] void carry_threads() {
  for (;;) {
    Thread& thread = *current_thread;
    if (run_resumption(thread) && run_work(thread)) continue_finishing();
    assert(Handle::innermost == nullptr && "a thread with no C++ frames has no handles");
    if (Fiber* own = advance().fiber) {
      if (spare_carriers.size() == kSpareCarriers) {
        delete spare_carriers.back();
        spare_carriers.pop_back();
      }
      spare_carriers.push_back(&Fiber::running());
      own->resume();
    }
  }
}

Fiber& take_carrier() {
  while (!can_give_way()) find_native_memory();
  Fiber* carrier = spare_carriers.back();
  spare_carriers.pop_back();
  return *carrier;
}

}  // namespace

const std::deque<Thread*>& runnable_threads() { return run_queue; }

const std::multimap<int64_t, Thread*>& pending_deadlines() { return deadlines; }

void wake_overdue_threads() {
  if (deadlines.empty()) return;
  const int64_t now = monotonic_nanos();
  while (!deadlines.empty() && deadlines.begin()->first <= now) wake(*deadlines.begin()->second);
}

void start_scheduling(Thread& first) {
  Fiber::adopt_os_stack();
  current_thread = &first;
  first.stack.mount();
  note_young_roots(first);
  begin_slice();
}

void schedule(Thread& thread) {
  assert(thread.state == State::runnable && !thread.is_queued);
  thread.is_queued = true;
  run_queue.push_back(&thread);
}

int64_t deadline_after(int64_t nanos) {
  int64_t deadline = 0;
  return __builtin_add_overflow(monotonic_nanos(), nanos, &deadline) ? kForever : deadline;
}

void block(State reason, int64_t deadline, Thread::Resumption resumption) {
  Thread& thread = *current_thread;
  assert(thread.state == State::runnable && !thread.is_queued && "a thread blocks once before it gives way");
  thread.resumption = resumption;
  if (reason == State::waiting || reason == State::sleeping || reason == State::parked) ++thread.usage.times_waited;
  thread.has_deadline = deadline != kForever;
  if (thread.has_deadline) thread.deadline = deadlines.emplace(deadline, &thread);
  set_state(thread, reason);
  events::blocked(thread);
  end_slice();
}

size_t count_blocked(State reason) { return in_state[static_cast<size_t>(reason)]; }

void wake(Thread& thread) {
  if (thread.state == State::runnable) return;
  cancel_deadline(thread);
  set_state(thread, State::runnable);
  schedule(thread);
  // The waker may go on to spin for an answer. How far linkage has got must not decide a switch.
  if (events::steering == nullptr && current_thread->stack.linkage_frames.empty()) shorten_slice(kBranchesAfterWaking);
}

void keep_blocked(Thread& thread, State reason) {
  cancel_deadline(thread);
  set_state(thread, reason);
}

bool can_give_way() {
  if (!spare_carriers.empty()) return true;
  Fiber* carrier = Fiber::create(carry_threads);
  if (carrier != nullptr) spare_carriers.push_back(carrier);
  return carrier != nullptr;
}

void prepare_to_give_way() {
  while (!can_give_way()) {
    if (!spend_native_reserve()) raise_out_of_native_memory("a thread's C stack");
  }
}

void give_way() {
  StandIn* const identity = host::assume_identity(nullptr);
  const int saved_errno = errno;
  Thread& self = *current_thread;
  do {
    Thread& next = advance(/*is_in_callback=*/identity != nullptr);
    if (&next == &self) continue;
    self.fiber = &Fiber::running();
    (next.fiber != nullptr ? *next.fiber : take_carrier()).resume();
    self.fiber = nullptr;
  } while (!run_resumption(self));
  errno = saved_errno;
  host::assume_identity(identity);
}

void end_overtime() {
  if (is_in_overtime) end_slice();
}

void yield() {
  events::yielding();
  wake_overdue_threads();
  end_slice();
}

}  // namespace peep::vm
