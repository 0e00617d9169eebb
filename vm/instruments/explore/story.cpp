#include "vm/instruments/explore/story.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/instruments/explore/naming.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm::explore {
namespace {

constexpr uint64_t kFirstSwitches = 8, kLastSwitches = 16, kSwitchesAfterDeviation = 3;
constexpr size_t kMostEventsBeforeEnd = 80, kMostEvents = 150;
constexpr uint64_t kMostNapsInARow = 2;

// A thread that was switched out just before a step. What others do to the same address is the race.
struct Pause {
  uint32_t thread;
  uintptr_t address;
  std::string step;
  bool has_told_read = false, has_told_write = false;
};

std::string story_text;
size_t event_count = 0;
uint64_t told_until = kFirstSwitches;  // in switches
uint64_t untold_switches = 0;
// A nap is a sleep, a timed wait or a yield. A thread that polls takes thousands with no switch between them.
uint64_t naps_in_a_row = 0, untold_naps = 0;
std::vector<Pause> pauses;

bool is_worth_telling() {
  // An endless run goes on past the switches that were expected, and only repeats itself there.
  const uint64_t switches = run->outcome.switches;
  if (switches <= run->order.switches && switches + kLastSwitches >= run->order.switches) {
    return event_count < kMostEvents;
  }
  return switches < told_until && event_count < kMostEventsBeforeEnd;
}

std::string bare_position(Position position) {
  constexpr std::string_view kPrefix = "\tat ";
  const std::string line = format_position(position);
  return line.substr(kPrefix.size(), line.size() - kPrefix.size() - 1);
}

bool is_plumbing(const Position& at) { return landmarks::is_plumbing(*at.method->owner); }

// "Thread.start" and its like, if that is all the running thread is doing. What it touches there explains nothing.
std::string thread_housekeeping() {
  const Method* outermost = nullptr;
  for (const Position at : CallStack(current_thread->stack)) {
    if (!landmarks::is_thread_or_group(*at.method->owner)) break;
    outermost = at.method;
  }
  return outermost != nullptr ? fmt::format("Thread.{}", outermost->name) : "";
}

// The innermost place, and the program's own if that is another. How the JDK blocks a thread is of no interest.
std::string places_in(const std::vector<Position>& trace, bool wants_innermost) {
  if (trace.empty()) return "";
  const auto own = std::ranges::find_if(trace, [](const Position& at) { return is_users(*at.method->owner); });
  const auto innermost = std::find_if_not(trace.begin(), trace.end() - 1, is_plumbing);
  if (own == trace.end() || own <= innermost) return bare_position(*innermost);
  return wants_innermost ? bare_position(*innermost) + "\t" + bare_position(*own) : bare_position(*own);
}

void add_event(const std::string& thread, const std::string& what, const std::string& places = {}) {
  if (const uint64_t count = std::exchange(untold_naps, 0); count != 0) {
    story_text += fmt::format("\t(and sleeps, waits or yields {} more {})\n", count, count == 1 ? "time" : "times");
  }
  if (const uint64_t count = std::exchange(untold_switches, 0); count != 0) {
    story_text += fmt::format("\t({} more {})\n", count, count == 1 ? "switch" : "switches");
  }
  story_text +=
      fmt::format("{}\t{}\t{}\n", stats::escape_for_terminal(thread), stats::escape_for_terminal(what), places);
  ++event_count;
}

void tell_of(const Runner& runner, const std::string& what, bool wants_innermost = true) {
  if (runner.is_scheduling()) return;
  add_event(name_runner(runner), what, places_in(visible_calls(*runner.thread->actor), wants_innermost));
}

bool is_one_nap_too_many() {
  if (++naps_in_a_row <= kMostNapsInARow) return false;
  ++untold_naps;
  return true;
}

}  // namespace

void note_deviation() { told_until = run->outcome.switches + kSwitchesAfterDeviation; }

void tell_step(const Point& point, bool is_switched_out, bool is_spinning) {
  const Runner& self = *run->running;
  if (self.is_scheduling()) return;
  if (is_switched_out) {
    if (!is_worth_telling()) return;
    if (const std::string method = thread_housekeeping(); !method.empty() && !is_spinning) {
      return tell_of(self, "is switched out in " + method, false);
    }
    const std::string step = describe_step(point);
    if (is_spinning) return tell_of(self, "spins, and gives way before it " + step);
    tell_of(self, "is switched out before it " + step + describe_monitors_held(*self.thread->actor));
    pauses.push_back({self.id(), self.address, step});
    return;
  }
  if (self.address == 0 || point.kind == Point::Kind::unlock) return;
  bool is_news = false;
  for (Pause& pause : pauses) {
    if (pause.address != self.address) continue;
    is_news |= !std::exchange(point.kind == Point::Kind::read ? pause.has_told_read : pause.has_told_write, true);
  }
  if (is_news && event_count < kMostEvents) tell_of(self, describe_step(point));
}

void tell_stop() {
  if (run->phase != Run::Phase::scheduled) return;
  if (!is_worth_telling()) return;
  const Runner& self = *run->running;
  const Thread& thread = *self.thread;
  if (self.is_scheduling()) return;
  // A virtual thread's yield is told when it unmounts.
  if (thread.actor->is_virtual && thread.state == Thread::State::runnable) return;
  if ((thread.has_deadline || thread.state == Thread::State::runnable) && (self.is_service || is_one_nap_too_many()))
    return;
  // The main thread stays on to wait for the others.
  const bool has_ended = thread.state == Thread::State::finished || thread.state == Thread::State::awaiting_vm;
  if (has_ended && !self.last_name.empty()) return add_event(self.last_name, "ends");
  const std::string what = thread.state == Thread::State::runnable ? "yields" : describe_block(*thread.actor);
  tell_of(self, what + describe_monitors_held(*thread.actor), false);
}

void tell_switch(const Runner& next, bool is_slice_over) {
  if (run->phase != Run::Phase::scheduled) return;
  const bool counts = run->counts_switch_to(next);
  if (counts) naps_in_a_row = 0;
  if (!is_worth_telling()) {
    if (counts) ++untold_switches;
  } else if (is_slice_over) {
    tell_of(*run->running, "is switched out after a long turn");
  }
  const auto pause = std::ranges::find(pauses, next.id(), &Pause::thread);
  if (pause == pauses.end()) return;
  if (event_count < kMostEvents) add_event(name_runner(next), "goes on, and " + pause->step);
  pauses.erase(pause);
}

void tell_mount() {
  if (run->phase != Run::Phase::scheduled) return;
  naps_in_a_row = 0;
  if (!is_worth_telling()) ++untold_switches;
}

void tell_unmount(const Actor& actor) {
  if (run->phase != Run::Phase::scheduled || !is_worth_telling() || is_one_nap_too_many()) return;
  add_event(name_actor(actor), describe_block(actor) + describe_monitors_held(actor),
            places_in(visible_calls(actor), false));
}

void tell_virtual_end() {
  if (run->phase == Run::Phase::scheduled && is_worth_telling()) add_event(name_actor(current_actor()), "ends");
}

void tell_collection(const Point& point) {
  tell_of(*run->running, "meets a full collection before it " + describe_step(point));
  for (Pause& pause : pauses) pause.address = 0;
}

void tell_stall(int64_t nanos) {
  if (!is_worth_telling()) return;
  add_event("", fmt::format("(every thread is held up for {:.1f} ms, until a sleep or a timeout ends)",
                            static_cast<double>(nanos) / 1e6));
}

void tell_notify(const Actor& waiter, size_t count) {
  if (!is_worth_telling()) return;
  tell_of(*run->running, fmt::format(R"(notifies "{}", one of {} waiters)", name_actor(waiter), count), false);
}

void tell_ending(const std::string& what, const std::vector<Position>& trace) {
  add_event(trace.empty() ? "" : name_runner(*run->running), what, places_in(trace, true));
}

std::vector<Position> visible_calls(const Actor& actor) {
  constexpr size_t kMostCalls = 100;
  return calls_of(actor, kMostCalls, [](const Method& method) { return !method.is_hidden(); });
}

const std::string& story() { return story_text; }

}  // namespace peep::vm::explore
