#include "vm/instruments/attach/self_attach.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "stats/discovery/process.h"
#include "vm/host/io/descriptors.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/instruments/attach/server.h"
#include "vm/jdk/common/processes.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::attach {
namespace {

// A child may want something else of the program, such as input, or may never attach.
constexpr int64_t kLongestHoldNanos = 20 * kNanosPerSecond, kLongestLullNanos = kNanosPerSecond;
constexpr int64_t kIdleCpuNanos = 10 * kNanosPerMilli;  // in a lull
constexpr int kLookIntervalMillis = 2;

// The children for which the VM stands still, and whether each is waiting for the listener.
std::map<pid_t, bool> own_tools;
// The process can have other children: from before it became a VM, or orphans that it has adopted.
std::set<pid_t> programs_children;

// It is left for the class library to reap.
bool has_ended(pid_t child) {
  siginfo_t ending{};
  return waitid(P_PID, child, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid != 0;
}

int64_t cpu_nanos_of(pid_t child) {
  const auto [user, system] = stats::process_status(child).cpu_time.value_or(stats::CpuTime{});
  return user + system;
}

// Returns whether the tool has come to wait for the listener.
bool serve_until_tool_stops(pid_t tool, int64_t start_nanos) {
  int64_t active_nanos = start_nanos, cpu_nanos_then = cpu_nanos_of(tool);
  while (!has_ended(tool) && !watchdog::is_exit_expected()) {
    const bool has_served = serve_within(kLookIntervalMillis);
    if (own_tools[tool]) return true;
    const int64_t now = measured_nanos(), cpu_nanos = cpu_nanos_of(tool);
    if (has_served || cpu_nanos - cpu_nanos_then > kIdleCpuNanos) {
      active_nanos = now;
      cpu_nanos_then = cpu_nanos;
    }
    if (now - active_nanos > kLongestLullNanos || now - start_nanos > kLongestHoldNanos) break;
  }
  return false;
}

void notice_subprocess(pid_t child, std::span<const std::string> command) {
  programs_children.insert(child);
  if (!may_attach_here(command)) return;
  if (!open_socket().empty() || !is_seeded()) return;
  own_tools[child] = false;
  hold_for_own_tool(child);
}

// The JDK's client first parses its target's status, which has figures that no seed decides. It needs only one line.
int notice_open(const char* path) {
  const std::string_view name = path;
  if (!name.ends_with("/status") || name != fmt::format("/proc/{}/status", getpid())) return -1;
  if (!is_looking_for_attach_target()) return -1;
  open_socket();
  if (!is_seeded()) return -1;
  const int substitute = memfd_create("status", MFD_CLOEXEC);
  stats::write_all(substitute, fmt::format("NSpid:\t{}\n", getpid()));
  lseek(substitute, 0, SEEK_SET);
  return substitute;
}

}  // namespace

void expect_self_attach() {
  subprocess_started.listen(notice_subprocess);
  green::open_substitute = notice_open;
}

bool is_programs_own(pid_t process) {
  if (process == getpid()) return true;
  for (pid_t parent = 0; process > 0; process = parent) {
    parent = stats::process_status(process).parent;
    if (parent == getpid()) return programs_children.contains(process);
  }
  return false;
}

void note_waiting_for_listener(pid_t process) {
  if (own_tools.contains(process)) own_tools[process] = true;
}

void hold_for_own_tool(pid_t process) {
  if (!own_tools.contains(process)) return;
  own_tools[process] = false;
  const int64_t start_nanos = measured_nanos();
  if (!serve_until_tool_stops(process, start_nanos)) own_tools.erase(process);
  counters.idle_nanos += measured_nanos() - start_nanos;
}

}  // namespace peep::vm::attach
