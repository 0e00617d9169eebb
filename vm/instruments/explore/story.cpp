#include "vm/instruments/explore/story.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vm/instruments/explore/naming.h"
#include "vm/instruments/explore/perspective.h"
#include "vm/instruments/explore/step_words.h"
#include "vm/instruments/explore/story_text.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/backtrace.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"

namespace peep::vm::explore {
namespace {

using Depth = Perspective::Depth;

constexpr uint64_t kFirstSwitches = 8, kLastSwitches = 16, kSwitchesAfterDeviation = 3;
constexpr size_t kMostEventsBeforeEnd = 120, kMostEvents = 240;
constexpr uint64_t kMostNapsInARow = 2;

// A thread that was switched out just before a step.
struct Pause {
  Point point;
  bool was_told, is_highlight;
};

// An exception that has come out of the subject's code to JUnit.
struct TestFailure {
  StoryEvent event;
  size_t position;
  bool is_assertion;
};

struct Teller {
  StoryText text;
  std::unordered_map<uint32_t, Pause> pauses;  // by thread
  std::vector<TestFailure> test_failures;
  // The last event is an access of this, and lacks the value if it is a write.
  Variable last_variable;
  std::optional<StepWords> unfinished_write;
};

uint64_t told_until = kFirstSwitches;  // in switches
// A nap is a sleep, a timed wait or a yield. A thread that polls takes thousands with no switch between them.
uint64_t naps_in_a_row = 0;

// Comes before all else that is told, and before objects move.
Teller& teller() {
  auto& state = lasting<Teller>();
  if (const std::optional<StepWords> write = std::exchange(state.unfinished_write, std::nullopt)) {
    if (StoryEvent* event = state.text.last_access()) event->what += write->outcome();
  }
  return state;
}

void tell_from(const std::string& thread, const Perspective& view, const std::string& what, bool is_access = false) {
  Teller& state = teller();
  state.last_variable = {};
  if (view.depth == Depth::none) return;
  state.text.add(
      {thread, what, view.place, view.program_place, is_access, view.depth >= Depth::closed ? view.call() : ""});
}

void tell_of_running(const std::string& what) {
  tell_from(name_runner(*run->running), Perspective(current_actor()), what);
}

void tell_aside(const std::string& thread, const std::string& what) { teller().text.add({thread, what}); }

bool has_room() { return teller().text.size() < kMostEvents; }

bool is_one_nap_too_many() {
  if (++naps_in_a_row <= kMostNapsInARow) return false;
  ++teller().text.untold_naps;
  return true;
}

// The step is about to be taken.
void tell_taking(const Point& point, bool is_resumed) {
  const Perspective view(current_actor());
  const StepWords words(point, view);
  const std::string what = is_resumed ? words.resumption() : words.access();
  if (what.empty() || view.depth == Depth::none) return;
  const std::string thread = name_runner(*run->running);
  if (is_resumed && !words.is_plain()) return tell_from(thread, view, what);
  tell_from(thread, view, what + (words.awaits_outcome() ? "" : words.outcome()), true);
  if (words.awaits_outcome()) teller().unfinished_write = words;
  lasting<Teller>().last_variable = words.variable();
}

void tell_resumption() {
  if (run->phase != Run::Phase::scheduled) return;
  const auto pause = teller().pauses.extract(run->running->id());
  if (pause && has_room() && (pause.mapped().was_told || pause.mapped().is_highlight)) {
    tell_taking(pause.mapped().point, pause.mapped().was_told);
  }
}

std::string describe_failure(Object* failure) {
  constexpr size_t kLongest = 200;
  Object* message = failure->get(throwable_message);
  std::string text = message != nullptr ? ": " + string_text(message) : "";
  size_t end = std::min({text.size(), text.find('\n'), kLongest});
  while ((text[end] & 0xC0) == 0x80) --end;
  return "fails with " + failure->cls().java_name() + text.substr(0, end);
}

StoryEvent event_at(const std::string& what, const std::vector<Position>& trace) {
  const Perspective view(trace);
  return {name_runner(*run->running), what, view.place, view.program_place};
}

// JUnit goes on to other tests, and exits long after.
void notice_test_failure(const Code& code, const Code::Catch& /*handler*/) {
  const Class& catcher = *code.scopes[0].body->method.owner;
  if (run->phase != Run::Phase::scheduled || !is_users(catcher) || is_subject(author_of(catcher))) return;
  auto* failure = current_thread->stack.fp[code.exception_register].as<Object*>();
  const StoryEvent event = event_at(describe_failure(failure), recorded_trace(failure));
  Teller& state = teller();
  const bool is_new = std::ranges::none_of(state.test_failures, [&](const TestFailure& known) {
    return known.event.what == event.what && known.event.place == event.place;
  });
  // A test that is still running has caught it on purpose, as assertThrows does.
  const auto is_tests = [](const Method& method) { return is_subject(*method.owner) && method.name != "main"; };
  if (is_new && !event.place.empty() && calls_of(current_actor(), 1, is_tests).empty()) {
    state.test_failures.push_back({event, state.text.size(), landmarks::is_assertion_error(failure->cls())});
  }
}

}  // namespace

void note_deviation() { told_until = run->outcome.switches + kSwitchesAfterDeviation; }

bool is_worth_telling() {
  // An endless run goes on past the switches that were expected, and only repeats itself there.
  const uint64_t switches = run->outcome.switches;
  const size_t events = lasting<Teller>().text.size();
  if (switches <= run->order.switches && switches + kLastSwitches >= run->order.switches) return events < kMostEvents;
  return switches < told_until && events < kMostEventsBeforeEnd;
}

void begin_story() {
  events::slice_began.listen(tell_resumption);
  events::caught.listen(notice_test_failure);
  events::collection_beginning.listen([](gc::Collection /*kind*/) { teller().last_variable = {}; });
}

void tell_step(const Point& point, bool is_switched_out, bool is_spinning) {
  const Runner& self = *run->running;
  teller().last_variable = {};
  if (self.is_scheduling() || run->phase != Run::Phase::scheduled) return;
  const bool is_highlight = std::ranges::binary_search(run->highlights, run->step_number);
  if (!is_switched_out) {
    if (is_highlight && has_room()) tell_taking(point, false);
    return;
  }
  const bool is_told = is_worth_telling();
  teller().pauses[self.id()] = {point, is_told && !is_spinning, is_highlight};
  if (!is_told) return;
  const Perspective view(current_actor());
  if (view.depth == Depth::none) return;
  const std::string where = StepWords(point, view).interruption();
  tell_from(name_runner(self), view,
            is_spinning ? "spins, and gives way " + where
                        : "is switched out " + where + describe_monitors_held(current_actor()));
}

void tell_stop() {
  teller();
  if (run->phase != Run::Phase::scheduled || !is_worth_telling()) return;
  const Runner& self = *run->running;
  const Thread& thread = *self.thread;
  // A virtual thread's yield is told when it unmounts.
  if (self.is_scheduling() || (thread.actor->is_virtual && thread.state == Thread::State::runnable)) return;
  // The main thread stays on to wait for the others.
  const bool has_ended = thread.state == Thread::State::finished || thread.state == Thread::State::awaiting_vm;
  if (has_ended && !self.last_name.empty()) return self.has_run_subject ? tell_aside(self.last_name, "ends") : void();
  const Perspective view(current_actor());
  const bool is_nap = thread.has_deadline || thread.state == Thread::State::runnable;
  if (view.depth == Depth::none || (is_nap && is_one_nap_too_many())) return;
  const std::string what = thread.state == Thread::State::runnable ? "yields" : describe_block(*thread.actor);
  const bool is_in_call = thread.state == Thread::State::parked && view.callee != nullptr &&
                          landmarks::is_concurrency_class(*view.callee->owner);
  tell_from(name_runner(self), view,
            what + (is_in_call ? ", in " + view.call() : "") + describe_monitors_held(*thread.actor));
}

void tell_switch(const Runner& next, bool is_slice_over) {
  if (run->phase != Run::Phase::scheduled) return;
  const bool counts = run->counts_switch_to(next);
  if (counts) naps_in_a_row = 0;
  if (!is_worth_telling()) {
    if (counts) ++teller().text.untold_switches;
  } else if (is_slice_over && !run->running->is_scheduling()) {
    tell_of_running("is switched out after a long turn");
  }
}

void tell_mount() {
  if (run->phase != Run::Phase::scheduled) return;
  naps_in_a_row = 0;
  if (!is_worth_telling()) ++teller().text.untold_switches;
}

void tell_unmount(const Actor& actor) {
  if (run->phase != Run::Phase::scheduled || !is_worth_telling() || is_one_nap_too_many()) return;
  tell_from(name_actor(actor), Perspective(actor), describe_block(actor) + describe_monitors_held(actor));
}

void tell_virtual_end() {
  if (run->phase == Run::Phase::scheduled && is_worth_telling()) tell_aside(name_actor(current_actor()), "ends");
}

void tell_collection(const Point& point) {
  const Perspective view(current_actor());
  if (view.depth == Depth::none) return tell_aside("", "(there is a full collection)");
  tell_of_running("meets a full collection " + StepWords(point, view).interruption());
}

void tell_stall(int64_t nanos) {
  if (!is_worth_telling()) return;
  tell_aside("", fmt::format("(every thread is held up for {:.1f} ms, until a sleep or a timeout ends)",
                             static_cast<double>(nanos) / 1e6));
}

void tell_notify(const Actor& waiter, size_t count) {
  if (is_worth_telling())
    tell_of_running(fmt::format(R"(notifies "{}", one of {} waiters)", name_actor(waiter), count));
}

void tell_spurious_wake(Object* awaited) {
  if (has_room())
    tell_of_running((awaited != nullptr ? "waits on " + name_object(awaited) : "parks") + ", and wakes for no reason");
}

void tell_stale_read(const Variable& variable, Slot value, const std::string& last_writer, bool is_kept) {
  Teller& state = teller();
  const std::string what =
      fmt::format(R"({} a stale {} = {}, though "{}" has written {})", is_kept ? "keeps reading" : "reads",
                  name_variable(variable), show_value(variable.type, value), last_writer,
                  show_value(variable.type, load_value(variable.type, variable.address)));
  StoryEvent* as_fresh = state.last_variable.address == variable.address ? state.text.last_access() : nullptr;
  if (as_fresh == nullptr) return has_room() ? tell_of_running(what) : void();
  as_fresh->what = what;
  as_fresh->is_access = false;
}

void tell_ending(const std::string& what, const std::vector<Position>& trace) {
  StoryEvent event = trace.empty() ? StoryEvent{"", what} : event_at(what, trace);
  teller().text.end_at(SIZE_MAX, std::move(event));
}

void tell_race(const races::Race& race) {
  const std::string what = fmt::format(R"({} {}, in a data race with "{}")", race.is_write ? "writes" : "reads",
                                       name_variable(race.variable), race.other);
  Teller& state = teller();
  const bool is_told = state.last_variable.address == race.variable.address && state.text.last_access() != nullptr;
  state.text.end_at(state.text.size() - (is_told ? 1 : 0), event_at(what, calls_of(current_actor())));
}

void tell_test_failure(Object* failure) {
  const StoryEvent event = event_at(describe_failure(failure), recorded_trace(failure));
  Teller& state = teller();
  const auto known =
      std::ranges::find(state.test_failures, event.what, [](const TestFailure& one) { return one.event.what; });
  known != state.test_failures.end() ? state.text.end_at(known->position, known->event)
                                     : state.text.end_at(SIZE_MAX, event);
}

// A test may be meant to throw, but seldom to fail an assertion.
void tell_exit(int status) {
  Teller& state = teller();
  const std::vector<TestFailure>& failures = state.test_failures;
  if (failures.empty()) {
    return tell_ending(fmt::format("exits with status {}", status), calls_of(current_actor()));
  }
  const auto assertion = std::ranges::find_if(failures, &TestFailure::is_assertion);
  const TestFailure& failure = assertion != failures.end() ? *assertion : failures.back();
  state.text.end_at(failure.position, failure.event);
}

std::string story() { return teller().text.text(); }

}  // namespace peep::vm::explore
