// Runs a helper, such as javac, for its output.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tools/plumbing/process.h"

namespace peep::tools {

// This process's environment, with `replacements`, each NAME=VALUE, or NAME= to remove one. It lacks
// JDK_ALTERNATE_VM, which would turn any `java` into Peep.
std::vector<std::string> environment_for_hotspot(const std::vector<std::string>& replacements);

struct ProcessResult {
  int status = 0;      // As a shell gives it: the exit code, or 128 plus the signal.
  std::string output;  // Standard output. Standard error is this process's own.
};

// Runs `command` to its end, with no input, in environment_for_hotspot(variables). Throws std::runtime_error if it
// cannot be started.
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

}  // namespace peep::tools
