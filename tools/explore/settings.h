#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "stats/schedules/schedule.h"
#include "tools/launcher/java_command_line.h"
#include "tools/launcher/jdk.h"
#include "tools/plumbing/process.h"

namespace peep::tools::explore {

struct SeedRange {
  uint64_t first = 1, last = 1000;
};

struct Settings {
  SeedRange seeds;
  std::optional<double> seconds;
  int jobs = 1;
  uint64_t step_limit = stats::kDefaultStepLimit;
  uint32_t stall_millis = 50;
  bool may_outlast_sleep = true;
  std::string only, skip;  // the focus
  Jdk jdk;
  JavaCommandLine java;
};

// "A..B", "A.." or "A".
std::optional<SeedRange> parse_seed_range(std::string_view text);
// A positive number of seconds, or with `m` or `h` after it of minutes or hours.
std::optional<double> parse_duration(std::string_view text);

// The command that starts the VM to fork from.
Command launch_command(const Settings& settings, const std::string& explore_option);
// The line for a shell that repeats a run, given the value of --schedule.
std::string replay_command(const Settings& settings, const std::string& schedule);

// One word for a POSIX shell, on one line.
std::string shell_word(std::string_view text);

}  // namespace peep::tools::explore
