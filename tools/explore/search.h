#pragma once

#include <optional>
#include <string>

#include "tools/explore/explored_vm.h"
#include "tools/explore/settings.h"

namespace peep::tools::explore {

struct Failure {
  Run run;                      // cut down and told, if there was time
  uint64_t first_switches = 0;  // before it was cut down
  bool is_from_survey = false;
  std::string output{};
};

struct Findings {
  bool has_started_thread = false;
  bool is_out_of_time = false;
  uint64_t schedules = 0;
  uint64_t distinct_schedules = 0;
  uint64_t switch_points = 0;
  double seconds = 0;
  std::optional<Failure> failure;          // whose replay has failed too, unless it is a crash
  uint64_t unrepeated = 0;                 // failures whose replay has not
  std::optional<std::string> why_skipped;  // if the program is a test, and every run of it was
  std::vector<std::string> warnings;
  std::set<std::string> unmatched;  // entries of --only and --skip

  // Why it is worth nothing that no failure was found, or else empty.
  std::string why_unexplored() const;
};

// Tries the seeds in order and stops at the first that fails, which does not depend on the number of jobs. Shows its
// progress, after the label. Throws std::runtime_error if the VM cannot be run, and Obstacle.
Findings search(const Settings& settings, const std::string& label = "");

}  // namespace peep::tools::explore
