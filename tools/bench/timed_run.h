// Runs a process and measures it from outside.
#pragma once

#include <filesystem>
#include <string>

#include "tools/plumbing/process.h"

namespace peep::tools::bench {

struct TimedRun {
  int status = 0;  // As a shell gives it.
  std::string out;
  std::string err;
  double millis = 0;
  double peak_mib = 0;  // Resident.
};

// Only a hung program should reach this.
inline constexpr unsigned kLimitSeconds = 120;

// Throws std::runtime_error if the program cannot be started.
TimedRun timed_run(const Command& command, const std::filesystem::path& folder = ".", unsigned limit = kLimitSeconds);

}  // namespace peep::tools::bench
