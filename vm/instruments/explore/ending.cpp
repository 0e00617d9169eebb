// How a run ends: with a report on standard error if anyone is reading, and its results sent to `peep explore`.
#include "vm/instruments/explore/ending.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "stats/plumbing/text.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/explore/highlights.h"
#include "vm/instruments/explore/naming.h"
#include "vm/instruments/explore/perspective.h"
#include "vm/instruments/explore/story.h"
#include "vm/instruments/explore/survey.h"
#include "vm/instruments/explore/translations.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/subject/failures.h"
#include "vm/instruments/threads/thread_list.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/natives/thread.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/backtrace.h"
#include "vm/runtime/process/ending.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm::explore {
namespace {

using stats::Ending;
using stats::Topic;

const Actor* failing_thread = nullptr;
std::string failure_report;

bool has_audience() { return !run->is_forked || run->is_told(); }

std::string list_threads() {
  constexpr size_t kMostThreads = 50;
  std::string text;
  size_t count = 0;
  const auto add = [&](const Actor& actor, bool is_daemon) {
    const std::vector<Position> calls = visible_calls(actor);
    if (calls.empty() || ++count > kMostThreads) return;
    text += stats::escape_for_terminal(fmt::format("\"{}\"{} {}{}", name_actor(actor), is_daemon ? " (daemon)" : "",
                                                   describe_block(actor), describe_monitors_held(actor)));
    text += '\n';
    for (const Position position : calls) text += format_position(position);
  };
  for (Thread* thread : threads_in_starting_order()) {
    const Runner& runner = runner_of(*thread);
    if (!runner.is_service && !runner.is_scheduling())
      add(*thread->actor, thread->is_daemon && thread->actor == thread);
  }
  std::vector<const Continuation*> unmounted(unmounted_continuations().begin(), unmounted_continuations().end());
  std::ranges::sort(unmounted, {}, &Actor::serial);
  for (const Continuation* continuation : unmounted) {
    if (continuation->is_virtual) add(*continuation, false);
  }
  return count > kMostThreads ? text + fmt::format("and {} more threads\n", count - kMostThreads) : text;
}

void send_unmatched() {
  std::string lines;
  for (const FocusEntry& entry : unmatched_focus_entries()) {
    lines += (entry.includes ? "--only " : "--skip ") + entry.pattern + "\n";
  }
  send_message(run->socket, Topic::unmatched, lines);
}

void send_results() {
  run->phase = Run::Phase::over;
  if (run->socket < 0) return;
  // A run may be killed as soon as it has told its outcome.
  attach::close_socket();
  if (run->order.task == stats::Task::survey) send_message(run->socket, Topic::sightings, stats::bytes_of(sightings()));
  if (!noted_translations().empty())
    send_message(run->socket, Topic::translations, stats::bytes_of(noted_translations()));
  if (run->order.task == stats::Task::survey || !run->is_forked) send_unmatched();
  if (run->order.task == stats::Task::outline)
    send_message(run->socket, Topic::highlights, stats::bytes_of(highlights()));
  run->outcome.deviations = run->made.size();
  if (run->outcome.ending != Ending::passed) {
    send_message(run->socket, Topic::deviations, stats::bytes_of(run->made));
    send_message(run->socket, Topic::story, story());
  }
  if (!run->cause.empty()) send_message(run->socket, Topic::cause, run->cause);
  send_message(run->socket, Topic::outcome, stats::bytes_of(&run->outcome));
  if (!run->is_forked) return;
  std::fflush(nullptr);
  // The launcher's first thread, which would pass the status on, is not in this process.
  _exit(EXIT_SUCCESS);
}

[[noreturn]] void end_with_report(const std::string& report) {
  std::fputs(report.c_str(), stderr);
  failure_settled.with_allocation_allowed();
  send_results();
  finish();
  std::exit(EXIT_FAILURE);
}

void before_thread_end(Object* uncaught) {
  if (run->phase != Run::Phase::prologue && run->phase != Run::Phase::scheduled) return;
  if (has_audience()) run->running->last_name = name_of(*current_thread);
  if (uncaught != nullptr) note_uncaught(uncaught);
}

// After a race the run goes on, to show any others. It has failed all the same, and its story is over.
void settle_ending(Ending ending, const std::string& cause = {}, int status = 0) {
  if (!run->has_passed()) return;
  run->outcome.ending = ending;
  run->outcome.status = status;
  run->cause = cause;
  if (!has_audience()) end_with_report("");
}

void note_race(const races::Race& race) {
  const bool is_first = run->has_passed();
  settle_ending(Ending::race, race.lines);
  if (is_first && run->is_told()) tell_race(race);
  std::fputs(("peep: " + race.report).c_str(), stderr);
  if (is_first) failure_found(nullptr);
}

void begin_failing(const std::string& how) {
  failure_report = stats::escape_for_terminal("peep: the run ends here, with " + how) + "\n";
  run->phase = Run::Phase::failing;
}

// A wait that an interrupt can end is no deadlock while another thread may yet send one.
bool waits_for_good(const Actor& actor) {
  const Standing standing = standing_of(actor);
  if (standing.has_deadline || standing.state != Thread::State::parked) return !standing.has_deadline;
  Object* lock = awaited_lock(actor);
  if (lock != nullptr && !landmarks::is_released_only_by_owner(lock)) return false;
  constexpr size_t kMostCallsInLock = 12;
  const std::vector<Position> calls = calls_of(actor, kMostCallsInLock);
  return std::ranges::none_of(calls, [](Position at) { return landmarks::acquires_interruptibly(*at.method); });
}

[[noreturn]] void fail_with(Ending ending, const std::string& headline) {
  if (run->phase == Run::Phase::failing) end_with_report(failure_report);
  settle_ending(ending);
  if (run->is_told()) tell_ending("(" + headline + ")", {});
  end_with_report("peep: " + headline + "\n" + list_threads());
}

[[noreturn]] void fail_in_cycle(const Cycle& cycle) {
  std::string names;
  for (const Actor* member : cycle) {
    names +=
        name_thread_object(member->java_object()) + (member == cycle.front() ? " waits for " : ", which waits for ");
  }
  fail_with(Ending::deadlock,
            stats::escape_for_terminal("deadlock: " + names + name_thread_object(cycle.front()->java_object())));
}

}  // namespace

void end_program(int status) {
  if (run->phase == Run::Phase::failing) end_with_report(failure_report);
  if (run->phase == Run::Phase::over) return;
  if (!run->has_passed()) end_with_report("peep: the run ends here, having had a data race\n");
  if (status != 0) {
    settle_ending(Ending::exit_status, {}, status);
    if (run->is_told()) tell_exit(status);
    // The system keeps only the low byte, and a replay must not seem to pass.
    if (status % 256 == 0) end_with_report(fmt::format("peep: the run ends here, with exit status {}\n", status));
    failure_settled.with_allocation_allowed();
  } else if (run->socket < 0 && run->made.size() < run->given.size()) {
    fmt::print(stderr, "peep: warning: only {} of the schedule's {} choices came up; has the program changed?\n",
               run->made.size(), run->given.size());
  }
  send_results();
}

void note_uncaught(Object* uncaught) {
  if (is_instance(uncaught, *landmarks::thread_death_class)) return;
  // A test that has given a thread a handler expects it to be called.
  if (run->is_test && landmarks::has_own_handler(current_actor().java_object())) return;
  const std::string name = uncaught->cls().java_name();
  settle_ending(Ending::exception, name);
  if (run->is_told()) tell_ending("ends with an uncaught " + name, recorded_trace(uncaught));
  begin_failing(fmt::format(R"(an uncaught {} in thread "{}")", name, name_actor(current_actor())));
  failing_thread = &current_actor();
  failure_found(uncaught);
}

void note_handler_done() {
  if (&current_actor() == failing_thread) end_with_report(failure_report);
}

void fail_test(Object* failure) {
  if (run->phase == Run::Phase::failing) return;
  settle_ending(Ending::test, failure->cls().java_name());
  if (run->is_told()) tell_test_failure(failure);
  begin_failing("the test's failure");
  failure_found(failure);
}

void fail_if_in_cycle(const Actor& actor) {
  if (run->phase != Run::Phase::prologue && run->phase != Run::Phase::scheduled) return;
  if (const Cycle cycle = find_cycle_from(actor, waits_for_good); !cycle.empty()) fail_in_cycle(cycle);
}

void fail(Ending ending) {
  // No interrupt has come in all this time.
  if (const std::vector<Cycle> cycles = find_deadlocks(); !cycles.empty()) fail_in_cycle(cycles.front());
  fail_with(ending, ending == Ending::deadlock
                        ? "deadlock: every thread of the program is blocked for good"
                        : fmt::format("step limit: the program has not ended after {} steps", run->outcome.steps));
}

void watch_endings() {
  events::thread_ending.listen(before_thread_end);
  events::thread_leaving.listen(note_handler_done);
  events::program_ending.listen(end_program);
  races::found.listen(note_race);
}

}  // namespace peep::vm::explore
