// The counts that tests are judged by. docs/regressions.md has the format.
#pragma once

#include <map>
#include <string>

#include "tools/suite/results.h"
#include "tools/suite/settings.h"

namespace peep::tools::suite {

inline constexpr std::string_view kSetupPrefix = "setup.";

struct Baseline {
  struct Entry {
    TestCounts counts{};
    std::string comments{};  // the lines above it
  };

  Conditions conditions{};
  std::map<std::string, Entry> tests{};  // by name
  // What people have done to the file, which an update keeps.
  std::string first_comments{}, last_comments{};
  bool has_crlf = false;
};

// Throws a std::runtime_error that names the file, the line and its fault.
Baseline read_baseline(const std::string& path);
std::string baseline_text(const Baseline& baseline);

}  // namespace peep::tools::suite
