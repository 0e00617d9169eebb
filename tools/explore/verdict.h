#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/explore/search.h"

namespace peep::tools::explore {

// Findings as they are shown.
struct Verdict {
  // A schedule too long for a command line is written to a file in the current folder.
  Verdict(const Settings& searched, Findings found);

  Settings settings;
  Findings findings;
  std::vector<std::string> untried;   // by their options' names
  std::vector<std::string> warnings;  // not escaped
  std::string schedule, replay;       // of a failure: the value of --schedule, and the whole command

  // Also those of an --only or a --skip that has matched nothing.
  std::vector<std::string> all_warnings() const;
  // Whether it has explored something, and all that it was asked to, and no run has failed.
  bool is_earned() const { return !findings.failure && all_warnings().empty(); }

  // After a failure the last line is the command that replays it.
  std::string text() const;
  nlohmann::ordered_json json() const;
  // "Not tried: …", in a line. Empty if all was.
  std::string describe_untried() const;

  // Becomes the replay of the failure, which waits for a debugger at that address.
  [[noreturn]] void debug(const std::string& address) const;
};

}  // namespace peep::tools::explore
