// The one way in which the tools start another program and live on.
#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <csignal>
#include <optional>
#include <string>
#include <vector>

namespace peep::tools {

// A program and its arguments. A program's name without a slash is looked up on PATH.
using Command = std::vector<std::string>;

inline Command operator+(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

struct ChildOptions {
  std::optional<std::vector<std::string>> environment{};  // Each NAME=VALUE. By default, this process's.
  std::string folder{};                                   // By default, this process's.
  bool shares_input = false;                              // Or else it reads /dev/null.
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
  std::vector<int> kept_open{};  // Descriptors that it gets under the same numbers.
  unsigned limit_seconds = 0;    // After which it gets SIGALRM. 0 for no limit.
  int death_signal = SIGKILL;    // What it gets if this process ends first.
};

struct ChildEnding {
  int wait_status = 0;
  long peak_resident_kib = 0;

  // The exit code, or 128 plus the signal.
  int shell_status() const;
};

// The child is killed if it outlives this object, or this process. Descriptors 0 to 2 must be open, or one that is
// meant for the child could have such a number: see stats::fill_standard_descriptors.
class ChildProcess {
 public:
  // Throws std::runtime_error if the program cannot be started.
  ChildProcess(const Command& command, const ChildOptions& options);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t pid() const { return pid_; }

  // At most once.
  ChildEnding wait();

 private:
  void kill_and_reap() const;

  std::string program_;
  pid_t pid_ = 0;  // 0 once it has been waited for.
};

// Becomes `command`, keeping the pid.
[[noreturn]] void replace_process(const Command& command);

}  // namespace peep::tools
