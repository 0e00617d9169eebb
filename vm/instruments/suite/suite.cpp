// Serves the tool's orders, and gives the runner its natives.
#include "vm/instruments/suite/suite.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <set>
#include <stdexcept>
#include <utility>

#include "stats/plumbing/descriptor.h"
#include "vm/host/io/file_changes.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/forks/forks.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/races/races.h"
#include "vm/instruments/subject/failures.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/instruments/suite/hashes.h"
#include "vm/instruments/suite/lessons.h"
#include "vm/instruments/suite/line_prints.h"
#include "vm/instruments/suite/own_time.h"
#include "vm/instruments/suite/siblings.h"
#include "vm/instruments/suite/tally.h"
#include "vm/instruments/threads/thread_dump.h"
#include "vm/jdk/common/apart.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm::suite {
namespace {

using stats::suite::Share;
using stats::suite::Topic;

// What learning leaves on the heap would make each fork slower.
constexpr size_t kMostUntidyBytes = 4 << 20;

int lessons_file = -1;  // only in a fork

int tool_socket() {
  if (!options().peep.suite) raise(errors::kIllegalState, "this is only for the runner of `peep test`");
  return static_cast<int>(*options().peep.suite);
}

[[noreturn]] void end_process(int status) {
  if (!options().peep.debug.empty()) finish();
  attach::close_socket();
  std::fflush(nullptr);
  // The launcher's first thread, which would pass the status on, is not in a fork.
  _exit(status);
}

void report_influence(std::string_view source) {
  static std::set<std::string, std::less<>> reported;
  if (reported.emplace(source).second) stats::send_message(tool_socket(), Topic::outside, source);
}

// The seeded clock has skipped every sleep by now, so only the outside could still wake a thread.
void end_if_stuck() {
  if (count_blocked(Thread::State::awaiting_descriptor) != 0) return;
  std::vector<const Actor*> threads;
  for (const Thread* thread : live_threads()) {
    if (!is_jdk_service(*thread)) threads.push_back(thread);
  }
  std::ranges::sort(threads, {}, &Actor::serial);
  stats::send_message(tool_socket(), Topic::stuck, format_threads(threads));
  failure_settled.with_allocation_allowed();
  end_process(EXIT_FAILURE);
}

void send_note(const std::vector<std::string>& fields) {
  stats::send_message(tool_socket(), Topic::note, stats::suite::pack_fields(fields));
}

void report_own_thread(const Handle& java_thread) {
  const Class* starter = nearest_user(CallStack(current_thread->stack));
  if (starter == nullptr || !is_subject(*starter) || is_started_for_housekeeping(java_thread)) return;
  static bool has_reported = false;
  if (!std::exchange(has_reported, true)) send_note({"threads"});
}

void await_saving(std::string_view change) {
  if (lessons_file < 0) return;  // the warm-up's
  stats::send_message(tool_socket(), Topic::changing, change);
  if (!stats::receive_message<Topic>(tool_socket())) end_process(EXIT_FAILURE);
}

void become_test(const std::vector<OpenFile>& files, int lessons) {
  setpgid(0, 0);
  const pid_t pid = getpid();
  stats::send_message(tool_socket(), Topic::began, stats::bytes_of(&pid));
  go_on_as_fork(files);
  lessons_file = lessons;
  begin_noting_lessons();
  events::outside_influence.listen(report_influence);
  events::thread_starting.listen(report_own_thread);
  races::found.listen([](const races::Race& race) {
    send_note({"race", race.report});
    failure_found(nullptr);
  });
  events::sleeping.listen(end_if_stuck);
  events::program_ending.listen(end_process);
  begin_own_time();
  order_beginning.with_allocation_allowed();
}

std::string take_contents(int file) {
  std::string contents(lseek(file, 0, SEEK_END), '\0');
  if (pread(file, contents.data(), contents.size(), 0) != std::ssize(contents) || ftruncate(file, 0) != 0) {
    fatal("cannot read what a test has loaded");
  }
  return contents;
}

void tidy() {
  // The first collection hands dead references to the services, and the second takes what those let go.
  for (int round = 0; round < 2; ++round) {
    tidy_heap();
    let_services_settle();
  }
}

Array* serve() {
  const int socket = tool_socket();
  const int lessons = memfd_create("peep-lessons", MFD_CLOEXEC);
  if (lessons < 0 || fcntl(lessons, F_SETFL, O_APPEND) != 0) fatal("cannot keep what the tests load");
  tidy();
  withdraw_before_forking();
  stats::send_message(socket, Topic::ready);
  std::vector<OpenFile> files = list_open_files();
  while (const std::optional<stats::suite::Message> order = stats::receive_message<Topic>(socket)) {
    if (order->topic != Topic::order) continue;  // an answer to a fork that has died
    const pid_t child = fork_dependent();
    if (child == 0) {
      become_test(files, lessons);
      return new_byte_array({reinterpret_cast<const uint8_t*>(order->bytes.data()), order->bytes.size()});
    }
    // While the child is unreaped, its number cannot come to name another group.
    siginfo_t ending{};
    TEMP_FAILURE_RETRY(waitid(P_PID, child, &ending, WEXITED | WNOWAIT));
    kill(-child, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    stats::send_message(socket, Topic::ended, stats::bytes_of(&status));
    const std::string taught = take_contents(lessons);
    if (WIFEXITED(status)) learn(taught);
    if (heap_figures().young_bytes > kMostUntidyBytes) tidy();
    files = list_open_files();
  }
  end_process(EXIT_SUCCESS);
}

void pass_note(std::span<uint8_t> fields) {
  stats::send_message(tool_socket(), Topic::note, stats::bytes_of(fields.data(), fields.size()));
}

void begin_next_share(int32_t share) {
  begin_share(tool_socket(), static_cast<Share>(share));
  count_runner(is_counting());
}

void take_test_class(Object& name) {
  tool_socket();
  name_test_class(string_text(&name));
}

void take_test_method(Object& name) {
  tool_socket();
  hide_tests_but(string_text(&name));
}

bool can_started_thread_run() {
  tool_socket();
  return std::ranges::any_of(runnable_threads(), [](const Thread* thread) { return is_tests_thread(*thread); });
}

void note_failure(Object* cause) {
  tool_socket();
  if (cause != nullptr) {
    send_note({"thrown", fingerprint_of(cause)});
    failure_found(cause);
  }
  failure_settled.with_allocation_allowed();
}

void describe_class(Class& cls) { send_line_prints(tool_socket(), cls); }

void finish_order() {
  const int socket = tool_socket();
  std::vector<std::string> unmatched;
  for (const FocusEntry& entry : unmatched_focus_entries()) {
    unmatched.push_back((entry.includes ? "--only " : "--skip ") + entry.pattern);
  }
  stats::send_message(socket, Topic::unmatched, stats::suite::pack_fields(unmatched));
  if (lessons_file >= 0) stats::write_all(lessons_file, noted_lessons());
  end_process(EXIT_SUCCESS);
}

constexpr BuiltinMethod kSuiteMethods[] = {builtin<serve>("serve"),
                                           builtin<pass_note>("note"),
                                           builtin<begin_next_share>("beginShare"),
                                           builtin<take_test_class>("nameTestClass"),
                                           builtin<take_test_method>("hideTestsBut"),
                                           builtin<can_started_thread_run>("canStartedThreadRun"),
                                           builtin<note_failure>("noteFailure"),
                                           builtin<describe_class>("sendLinePrints"),
                                           builtin<finish_order>("exit")};
const BuiltinClass kSuite("peep/internal/Suite", kSuiteMethods);

}  // namespace

void configure() {
  const stats::PeepOptions& given = options().peep;
  if (!given.suite) return;
  if (fcntl(tool_socket(), F_SETFD, FD_CLOEXEC) != 0 || !given.seed) {
    throw std::runtime_error("-Xpeep:suite is only for `peep test` to give");
  }
  if (!given.profile.empty() || !given.schedule.empty() || !given.report.empty()) {
    throw std::runtime_error("`peep test` takes no profile, report or schedule: use `peep run` for those");
  }
  if (given.announces_changes) file_changing.listen(await_saving);
  prepare_tallies();
  isolate_hashes();
  count_thread_local_tables_apart();
  keep_own_time();
}

}  // namespace peep::vm::suite
