// How a run ends: with a report on standard error if anyone is reading, and its results sent to `peep explore`.
#include "vm/instruments/explore/ending.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "stats/plumbing/text.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/explore/naming.h"
#include "vm/instruments/explore/story.h"
#include "vm/instruments/explore/survey.h"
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

const Actor* failing_thread = nullptr;
std::string uncaught_report;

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

void send_results() {
  using stats::Topic;
  run->phase = Run::Phase::over;
  if (run->socket < 0) return;
  // A run may be killed as soon as it has told its outcome.
  attach::close_socket();
  if (run->order.task == stats::Task::survey) send_message(run->socket, Topic::sightings, stats::bytes_of(sightings()));
  if (run->outcome.ending != Ending::passed) {
    send_message(run->socket, Topic::deviations, stats::bytes_of(run->made));
    send_message(run->socket, Topic::cause, run->cause);
    send_message(run->socket, Topic::story, story());
  }
  send_message(run->socket, Topic::outcome, stats::bytes_of(&run->outcome));
  if (!run->is_forked) return;
  std::fflush(nullptr);
  // The launcher's first thread, which would pass the status on, is not in this process.
  _exit(EXIT_SUCCESS);
}

[[noreturn]] void end_with_report(const std::string& report) {
  std::fputs(report.c_str(), stderr);
  send_results();
  finish();
  std::exit(EXIT_FAILURE);
}

void before_thread_end(Object* uncaught) {
  if (run->phase != Run::Phase::prologue && run->phase != Run::Phase::scheduled) return;
  if (has_audience()) run->running->last_name = name_of(*current_thread);
  if (uncaught != nullptr) note_uncaught(uncaught);
}

// Returns only in a process that was not forked.
void end_program(int status) {
  if (run->phase == Run::Phase::failing) end_with_report(uncaught_report);
  if (status != 0) {
    run->outcome.ending = Ending::exit_status;
    run->outcome.status = status;
    if (run->is_told()) tell_ending(fmt::format("exits with status {}", status), visible_calls(current_actor()));
    // The system keeps only the low byte, and a replay must not seem to pass.
    if (status % 256 == 0) end_with_report(fmt::format("peep: the run ends here, with exit status {}\n", status));
  } else if (run->socket < 0 && run->made.size() < run->given.size()) {
    fmt::print(stderr, "peep: warning: only {} of the schedule's {} choices came up; has the program changed?\n",
               run->made.size(), run->given.size());
  }
  send_results();
}

}  // namespace

void note_uncaught(Object* uncaught) {
  if (is_instance(uncaught, *landmarks::thread_death_class)) return;
  run->outcome.ending = Ending::exception;
  run->cause = uncaught->cls().java_name();
  if (!has_audience()) end_with_report("");
  if (run->is_told()) tell_ending("ends with an uncaught " + run->cause, recorded_trace(uncaught));
  uncaught_report =
      stats::escape_for_terminal(fmt::format(R"(peep: the run ends here, with an uncaught {} in thread "{}")",
                                             run->cause, name_actor(current_actor()))) +
      "\n";
  failing_thread = &current_actor();
  run->phase = Run::Phase::failing;
}

void note_handler_done() {
  if (&current_actor() == failing_thread) end_with_report(uncaught_report);
}

void fail(Ending ending) {
  if (run->phase == Run::Phase::failing) end_with_report(uncaught_report);
  run->outcome.ending = ending;
  if (!has_audience()) end_with_report("");
  const std::string headline =
      ending == Ending::deadlock
          ? "deadlock: every thread of the program is blocked for good"
          : fmt::format("step limit: the program has not ended after {} steps", run->outcome.steps);
  if (run->is_told()) tell_ending("(" + headline + ")", {});
  end_with_report("peep: " + headline + "\n" + list_threads());
}

void watch_endings() {
  events::thread_ending.listen(before_thread_end);
  events::thread_leaving.listen(note_handler_done);
  events::program_ending.listen(end_program);
}

}  // namespace peep::vm::explore
