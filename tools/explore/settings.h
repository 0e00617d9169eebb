#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "stats/schedules/exploration.h"
#include "tools/launcher/java_command_line.h"
#include "tools/launcher/jdk.h"
#include "tools/plumbing/process.h"

namespace peep::tools::explore {

struct SeedRange {
  uint64_t first = 1, last = 1000;
};

// A test that a build has searched for its @Explore. What is printed is then for the build's user.
struct BuildsTest {
  std::string name, replay_prefix;
};

struct Settings {
  std::optional<SeedRange> given_seeds;
  std::optional<double> given_seconds;
  std::optional<double> seconds_for_each_run;
  uint64_t jobs = 1;
  std::optional<uint64_t> step_limit;
  uint32_t stall_millis = 50;
  bool may_outlast_sleep = true;
  stats::Tries tries;
  bool races = false;
  std::string ignored_races;
  std::optional<stats::Schedule> replay;  // the only one to try
  bool is_test = false;                   // one of many, so no time is spent on it if the surveys have no choice
  std::string only, skip;                 // the focus
  Jdk jdk;
  JavaCommandLine java;
  std::string environment;  // what a replay needs before its command
  std::optional<BuildsTest> builds_test;

  // Either bound lifts the other's default. Only a test has one for time.
  SeedRange seeds() const;
  std::optional<double> seconds() const;
};

// "A..B", "A.." or "A".
std::optional<SeedRange> parse_seed_range(std::string_view text);
// A positive number of seconds, or with `m` or `h` after it of minutes or hours.
std::optional<double> parse_duration(std::string_view text);

inline constexpr const char* kExpectedTries = "stale-reads, spurious-wakeups, timeouts or all";
std::optional<stats::Tries> parse_tries(std::string_view text);

// The command that starts the VM, with these options besides those of a replay.
Command launch_command(const Settings& settings, Command options);
// The line for a shell that repeats a run, given the value of --schedule.
std::string replay_command(const Settings& settings, const std::string& schedule);

// One word for a POSIX shell, on one line.
std::string shell_word(std::string_view text);

}  // namespace peep::tools::explore
