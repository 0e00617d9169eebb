#pragma once

#include <string>
#include <utility>
#include <vector>

namespace peep::tools {

// A program and its arguments. A program's name without a slash is looked up on PATH.
using Command = std::vector<std::string>;

struct ProcessResult {
  int status = 0;      // As a shell gives it: the exit code, or 128 plus the signal.
  std::string output;  // Standard output. Standard error is this process's own.
};

// Runs `command` to its end, with no input, and never on Peep unless it asks: JDK_ALTERNATE_VM is not passed on.
// It is killed if this process dies. `variables`, each NAME=VALUE, replace this process's. Throws std::runtime_error if
// it cannot be started.
ProcessResult run_process(const Command& command, const std::vector<std::string>& variables = {});

// Within its scope, SIGINT, SIGTERM and SIGHUP kill only what run_process runs. They end this process when the scope
// does, after the destructors inside it.
class DeferredInterruption {
 public:
  DeferredInterruption();
  DeferredInterruption(const DeferredInterruption&) = delete;
  ~DeferredInterruption();

 private:
  std::vector<std::pair<int, void (*)(int)>> earlier_handlers_;
};

// Becomes `command`, keeping the pid.
[[noreturn]] void replace_process(const Command& command);

}  // namespace peep::tools
