// From the options to the first Thread.start, where a search forks and a replay takes up its schedule.
#include <fcntl.h>
#include <unistd.h>

#include <charconv>
#include <stdexcept>

#include "stats/plumbing/descriptor.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/explore/ending.h"
#include "vm/instruments/explore/exploring.h"
#include "vm/instruments/explore/forking.h"
#include "vm/instruments/explore/pace.h"
#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/preloading.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/explore/stale_reads.h"
#include "vm/instruments/explore/virtual_threads.h"
#include "vm/instruments/forks/forks.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm::explore {

Run* run = nullptr;

namespace {

std::vector<int> lane_sockets;
bool may_read_stale = false;

void read_explore_option(std::string_view text) {
  int stale = 0;
  std::from_chars_result read = std::from_chars(text.begin(), text.end(), run->order.step_limit);
  if (read.ptr != text.end()) read = std::from_chars(read.ptr + 1, text.end(), stale);
  while (read.ec == std::errc() && read.ptr != text.end()) {
    read = std::from_chars(read.ptr + 1, text.end(), lane_sockets.emplace_back(-1));
    if (fcntl(lane_sockets.back(), F_SETFD, FD_CLOEXEC) != 0) read.ec = std::errc::bad_file_descriptor;
  }
  if (read.ec != std::errc() || lane_sockets.empty()) {
    throw std::runtime_error("-Xpeep:explore is only for `peep explore` to give");
  }
  run->socket = lane_sockets.front();
  may_read_stale = stale != 0;
  announce_outside_changes();
}

std::string read_schedule_file(const std::string& path) {
  const stats::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  char buffer[4096];
  ssize_t count = 0;
  while (file && (count = ::read(file.get(), buffer, sizeof buffer)) > 0) text.append(buffer, count);
  if (!file || count < 0) stats::throw_errno("cannot read the schedule " + path);
  return text;
}

void read_schedule_option(const std::string& text) {
  stats::Schedule schedule = stats::parse_schedule(text[0] == '@' ? read_schedule_file(text.substr(1)) : text);
  run->order.seed = schedule.seed;
  run->order.step_limit = schedule.step_limit;
  may_read_stale = schedule.has_stale_reads();
  lane_sockets.clear();
  run->given = std::move(schedule.deviations);
}

void begin_program() {
  run->running = &runner_of(*current_thread);
  run->phase = Run::Phase::prologue;
  restart_pace();
}

// The first start forks. The thread that waits for subprocesses must not count, since only the parent could wait.
// Nor must one that an attach request starts, since all runs would share that connection.
void before_start(const Handle& java_thread) {
  if (is_started_for_housekeeping(java_thread) || attach::is_listener(*current_thread)) return;
  if (run->running != nullptr) run->running->has_started_threads = true;
  if (!run->is_held) end_prologue();
  note_starter(java_thread);
}

}  // namespace

void end_prologue() {
  static bool has_begun = false;
  if (run->phase != Run::Phase::prologue || std::exchange(has_begun, true)) return;
  preload();
  let_services_settle();
  if (!lane_sockets.empty()) fork_runs(lane_sockets);
  begin_schedule();
}

void stand_down() {
  if (run != nullptr) run->phase = Run::Phase::over;
}

races::Observer* observer_of_accesses() { return may_read_stale ? &watch_for_stale_reads() : nullptr; }

bool configure() {
  if (options().peep.explore.empty() && options().peep.schedule.empty()) return false;
  if (!options().peep.seed) throw std::runtime_error("--schedule needs --seed: use the whole command that was printed");
  run = new Run;
  if (!options().peep.explore.empty()) read_explore_option(options().peep.explore);
  if (!options().peep.schedule.empty()) read_schedule_option(options().peep.schedule);
  events::program_beginning.listen(begin_program);
  events::thread_starting.listen(before_start);
  steer_scheduler();
  add_switch_points();
  follow_virtual_threads();
  watch_endings();
  detach_clock_from_work();
  // Runs cannot share their input, and a replay must see what they saw.
  silence(STDIN_FILENO);
  return true;
}

}  // namespace peep::vm::explore
