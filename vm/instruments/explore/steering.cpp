// Decides who runs. In the plain order a thread goes on until it blocks, yields, spins or has kept another waiting for
// very long, and then the first in the queue runs. A strategy or a given schedule can deviate from that, and either way
// the deviations are recorded, so following them repeats the run.
#include <algorithm>
#include <optional>

#include "vm/host/waiting/poller.h"
#include "vm/instruments/explore/choices.h"
#include "vm/instruments/explore/ending.h"
#include "vm/instruments/explore/highlights.h"
#include "vm/instruments/explore/pace.h"
#include "vm/instruments/explore/story.h"
#include "vm/instruments/explore/survey.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/host.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm::explore {
namespace {

using Phase = Run::Phase;
using stats::Deviation;

// What else counts towards the step limit, so that every endless run reaches it in a few seconds.
constexpr uint64_t kStepsPerStop = 4, kStepsPerIdle = 50, kStepsPerBareSlice = 3000, kStepsPerLinkageSlice = 100;
constexpr uint64_t kPlainQuantum = 2'000'000;
constexpr uint32_t kSpinningSteps = 128;
constexpr size_t kMostRivals = 1024, kMostWaiters = 64;
constexpr size_t kMostDeviations = 100'000;

uint32_t site_count = 0;
uint64_t notifications = 0;

// The head of the queue, without the running thread.
std::vector<Runner*> rivals;
size_t rivals_queue_size = SIZE_MAX;  // when they were listed
bool has_program_rival = false;
const Runner* first_rival = nullptr;
uint64_t first_rival_since = 0;  // in steps

// A thread spins if it changes nothing, and each of its sites touches what it touched last time.
uint32_t repeated_steps = 0;
const uint64_t* written_word = nullptr;  // by the last step, which may have stored what was there already
uint64_t word_before_write = 0;

// Why the running thread's slice is ending.
enum class Stop : uint8_t { slice, bare_slice, point, yield, block };
Stop stop = Stop::slice;
Runner* chosen = nullptr;  // at a point
bool slice_has_steps = false;
stats::Moment stopped_at;

void forget_addresses(const gc::Fates& /*fates*/) {
  written_word = nullptr;
  forget_surveyed_addresses();
}

void count_steps(uint64_t count) {
  if ((run->outcome.steps += count) >= pace.next_tick) tick();
}

void list_rivals(const Thread* except) {
  rivals.clear();
  has_program_rival = false;
  for (Thread* thread : runnable_threads()) {
    if (rivals.size() == kMostRivals) break;
    if (thread != except) has_program_rival |= !rivals.emplace_back(&runner_of(*thread))->is_service;
  }
  rivals_queue_size = runnable_threads().size();
  const Runner* first = rivals.empty() ? nullptr : rivals.front();
  if (std::exchange(first_rival, first) != first) first_rival_since = run->outcome.steps;
}

uint64_t first_rivals_wait() { return run->outcome.steps - first_rival_since; }

bool is_plain_quantum_over() { return first_rivals_wait() >= std::min(kPlainQuantum, run->order.step_limit / 16 + 1); }

Site& site_of(Point& point, uint32_t context) {
  if (point.site != nullptr && point.site->context == context) return *point.site;
  const uint32_t key = point.key + context * 0x9E3779B1;
  Site& site = run->sites[key];
  site.key = key;
  site.context = context;
  if (site.index == 0) {
    site.index = ++site_count;
    pace.has_found_site = true;
  }
  // A fork must copy a page of code to write there, which pays only for a site in a loop.
  constexpr uint32_t kVisitsWorthAPage = 64;
  if (site.visits >= kVisitsWorthAPage) point.site = &site;
  return site;
}

void visit(Runner& self, Site& site) {
  if (site.index >= self.visits.size()) self.visits.resize(site.index + 64);
  self.moment = {self.id(), site.key, ++self.visits[site.index], 0};
  ++site.visits;
}

void watch_progress(const Point& point, Site& site, uintptr_t address) {
  const bool has_written = written_word != nullptr && *written_word != word_before_write;
  if (std::exchange(site.last_address, address) != address || has_written) {
    repeated_steps = 0;
    pace.has_progressed = true;
  } else {
    ++repeated_steps;
  }
  written_word = point.writes() ? reinterpret_cast<const uint64_t*>(address & ~uintptr_t{7}) : nullptr;
  if (written_word != nullptr) word_before_write = *written_word;
}

// The thread that the schedule names for this moment. If that cannot run, as happens while a schedule is being cut
// down, the switch is still worth making.
Runner& given_thread(const stats::Moment& moment, Runner* self, Runner& otherwise) {
  for (const Deviation& deviation : given_at(moment)) {
    if (self != nullptr && deviation.action == self->id()) return *self;
    for (Runner* rival : rivals) {
      if (deviation.action == rival->id()) return *rival;
    }
    if (deviation.is_switch()) return *rivals.front();
  }
  return otherwise;
}

void stall_if_chosen(const stats::Moment& moment, const Site* site) {
  if (strategy ? !strategy->wants_stall(site) : !is_given(moment, Deviation::kStall)) return;
  const int64_t nanos = time_to_next_wake();
  if (nanos == kForever) return;
  deviate(moment, Deviation::kStall);
  run->mix_in(moment.site);
  if (run->is_told()) tell_stall(nanos);
  skip_to_next_wake();
}

void collect_if_chosen(Runner& self, const Point& point, const Site& site) {
  if (strategy ? !strategy->wants_collection(self, site, point.kind) : !is_given(self.moment, Deviation::kCollect)) {
    return;
  }
  deviate(self.moment, Deviation::kCollect);
  run->mix_in(self.moment.site);
  if (run->is_told()) tell_collection(point);
  collect(gc::Collection::full);
  if (strategy) strategy->after_collection();
  self.address = access_of(point, self.thread->stack.fp).address;
}

// Takes a step of a scheduled run, and returns the thread to run next.
Runner& decide_at(Runner& self, Point& point) {
  Site& site = site_of(point, point.home == Point::Home::program ? 0 : self.context);
  visit(self, site);
  ++run->step_number;
  self.address = access_of(point, self.thread->stack.fp).address;
  watch_progress(point, site, self.address);
  if (run->order.task == stats::Task::survey) survey_step(self, point, site, self.address);
  if (run->made.size() >= kMostDeviations) strategy.reset();
  if (strategy || site.has_deviation) {
    collect_if_chosen(self, point, site);
    stall_if_chosen(self.moment, &site);
  }
  if (rivals_queue_size != runnable_threads().size()) list_rivals(nullptr);
  if (rivals.empty()) return self;
  if (has_program_rival && !self.is_service && run->has_own_threads) ++run->outcome.choices;

  Runner& first = *rivals.front();
  Runner& plain = repeated_steps >= kSpinningSteps || is_plain_quantum_over() ? first : self;
  Runner* next = &plain;
  if (!strategy) {
    if (site.has_deviation) next = &given_thread(self.moment, &self, plain);
  } else if (strategy->has_waited_enough(first, first_rivals_wait())) {
    next = &first;
  } else {
    next = &plain == &self ? &strategy->at_point(self, site, rivals) : &strategy->at_yield(self, rivals, false);
  }
  if (next != &plain) deviate(self.moment, next->id());
  return *next;
}

Runner& decide_in_prologue(Runner& self) {
  pace.has_progressed = !pace.has_read_clock;
  if (rivals_queue_size != runnable_threads().size()) list_rivals(nullptr);
  return !rivals.empty() && is_plain_quantum_over() ? *rivals.front() : self;
}

// Where a thread has blocked, yielded, or run a whole slice with no step. `self` is null unless it can go on.
Runner& decide_at_stop(Runner* self) {
  const bool may_deviate = run->phase == Phase::scheduled && (self == nullptr || !is_in_linkage(*self));
  if (may_deviate) stall_if_chosen(stopped_at, nullptr);
  list_rivals(self != nullptr ? self->thread : nullptr);
  if (rivals.empty()) return self != nullptr ? *self : runner_of(*runnable_threads().front());
  Runner& first = *rivals.front();
  const bool goes_on = stop == Stop::bare_slice && run->phase != Phase::failing && !is_plain_quantum_over();
  Runner& plain = goes_on && self != nullptr ? *self : first;
  if (!may_deviate) return plain;
  const auto is_programs = [](const Runner* runner) { return runner != nullptr && !runner->is_service; };
  if (run->has_own_threads && std::ranges::count_if(rivals, is_programs) + (is_programs(self) ? 1 : 0) > 1) {
    ++run->outcome.choices;
  }

  Runner* next = &plain;
  if (!strategy) {
    next = &given_thread(stopped_at, self, plain);
  } else if (strategy->has_waited_enough(first, first_rivals_wait())) {
    next = &first;
  } else if (!goes_on) {
    next = self != nullptr ? &strategy->at_yield(*self, rivals, true) : &strategy->at_block(rivals);
  }
  if (next != &plain) deviate(stopped_at, next->id());
  return *next;
}

class Steersman final : public events::Steering {
 public:
  void note_stop(Thread& thread) override;
  bool pass_idle_time() override;
  Thread& choose_next() override;
  Actor& choose_waiter(const std::list<Actor*>& waiters, bool is_for_all) override;
};

}  // namespace

void steer_scheduler() {
  static Steersman steersman;
  events::steering = &steersman;
  events::yielding.listen([] { stop = Stop::yield; });
  events::objects_moving.listen(forget_addresses);
}

void hasten_if_spinning() {
  if (repeated_steps >= kSpinningSteps) run->outcome.steps += kStepsPerIdle;
}

void begin_schedule() {
  run->phase = Phase::scheduled;
  run->outcome = {.ending = run->outcome.ending};  // it may have had a race already
  run->last_program_thread = run->running->actor_id();
  restart_pace();
  first_rival = nullptr;
  rivals_queue_size = SIZE_MAX;
  reseed(run->order.seed);
  // The class library seeds its generators from the clock.
  skip_time(static_cast<int64_t>(scramble(run->order.seed) % kNanosPerMilli));
  if (run->order.task == stats::Task::survey || run->order.task == stats::Task::search) {
    strategy.emplace(run->order);
  }
  std::ranges::sort(run->given, {}, &Deviation::at);
  if (run->is_told()) begin_story();
  if (run->order.task == stats::Task::outline) begin_outline();
  for (const Deviation& deviation : run->given) run->sites[deviation.at.site].has_deviation = true;
}

bool reach(Point& point) {
  using enum Point::Kind;
  if (run->phase != Phase::scheduled && run->phase != Phase::prologue) return false;
  Runner& self = *run->running;
  if (point.kind == uncaught && self.thread->actor->is_virtual) note_uncaught(self.thread->stack.fp[1].as<Object*>());
  if (point.kind == initializer) {
    self.initializers.push_back(
        {frame_method(self.thread->stack.fp)->owner->id, self.thread->stack.linkage_frames.size()});
  } else if (is_in_linkage(self)) {
    return false;
  }
  if (point.kind == unresolved) resolve(point);
  if (point.is_subjects && !self.has_run_subject) note_subject_code(self);
  // Its carrier would go on, and the others must have their turn.
  if (point.kind == virtual_yield) yield();
  if (point.kind == program_call) self.context = point.key;
  if (point.kind == skipped_call) self.context = 0;
  if (point.kind < read || (point.needs_caller && self.context == 0)) return false;

  slice_has_steps = true;
  pace.has_read_clock |= point.kind == clock;
  count_steps(1);
  Runner& next = run->phase == Phase::scheduled ? decide_at(self, point) : decide_in_prologue(self);
  if (run->order.task == stats::Task::outline && run->phase == Phase::scheduled) outline_step(point, &next != &self);
  if (run->is_told()) tell_step(point, &next != &self, repeated_steps >= kSpinningSteps);
  if (&next == &self) return false;
  stop = Stop::point;
  chosen = &next;
  end_slice();
  return true;
}

void Steersman::note_stop(Thread& thread) {
  if (run->phase == Phase::booting || run->phase == Phase::over) return;
  Runner& self = *run->running;
  if (thread.state != Thread::State::runnable || thread.is_queued) stop = Stop::block;
  if (!std::exchange(slice_has_steps, false) && stop == Stop::slice) stop = Stop::bare_slice;
  if (stop != Stop::slice && stop != Stop::point) {
    if (stop != Stop::bare_slice) {
      count_steps(kStepsPerStop);
    } else {
      pace.has_progressed = true;
      count_steps(is_in_linkage(self) ? kStepsPerLinkageSlice : kStepsPerBareSlice);
    }
    ++self.moment.stop;
    if (run->is_told() && stop != Stop::bare_slice) tell_stop();
    if (stop == Stop::block && thread.state != Thread::State::finished) fail_if_in_cycle(*thread.actor);
    if (count_blocked(Thread::State::awaiting_descriptor) != 0) host::poll_descriptors();
  }
  stopped_at = self.moment;
  if (thread.state == Thread::State::finished) {
    run->runners.erase(&thread);
    run->running = nullptr;
  }
}

bool Steersman::pass_idle_time() {
  if (run->phase == Phase::booting || run->phase == Phase::over) return false;
  if (count_blocked(Thread::State::awaiting_descriptor) != 0) return false;
  if (time_to_next_wake() == kForever) fail(stats::Ending::deadlock);
  if (!is_nap_due()) ++pace.idles;
  skip_to_next_wake();
  count_steps(kStepsPerIdle);
  return true;
}

Thread& Steersman::choose_next() {
  if (run->phase == Phase::booting || run->phase == Phase::over) return *runnable_threads().front();
  Runner* self = run->running;
  Runner* next = self;
  if (stop == Stop::point) {
    next = chosen;
  } else if (stop != Stop::slice) {
    next = &decide_at_stop(stop == Stop::block ? nullptr : self);
  }
  if (next != self) {
    if (run->is_told()) tell_switch(*next, stop == Stop::bare_slice);
    run->count_switch_to(*next);
    run->mix_in(uint64_t{stopped_at.site} << 32 | stopped_at.visit);
    run->mix_in(uint64_t{stopped_at.stop} << 32 | next->id());
    repeated_steps = 0;
    written_word = nullptr;
    run->running = next;
  }
  if (next == first_rival) first_rival = nullptr;
  rivals_queue_size = SIZE_MAX;
  stop = Stop::slice;
  return *next->thread;
}

Actor& Steersman::choose_waiter(const std::list<Actor*>& waiters, bool is_for_all) {
  if (run->phase != Phase::scheduled || waiters.size() < 2) return *waiters.front();
  const size_t choice = scramble(scramble(run->order.seed) + ++notifications) % std::min(waiters.size(), kMostWaiters);
  Actor& waiter = **std::next(waiters.begin(), static_cast<ptrdiff_t>(choice));
  run->mix_in(choice);
  if (run->is_told() && !is_for_all) tell_notify(waiter, waiters.size());
  return waiter;
}

}  // namespace peep::vm::explore
