#pragma once

#include <string>
#include <string_view>

#include "stats/counters/counters.h"
#include "stats/plumbing/output_file.h"

namespace peep::stats {

// The JSON file of --report. A reader sees the previous report or the whole new one, never a part.
// Failures are thrown as std::runtime_error.
class ReportFile {
 public:
  // Checks that the report can be written, so that a long run is not wasted. Leaves an existing one untouched.
  explicit ReportFile(const std::string& path);

  // `more` is further members of the JSON object, each preceded by a comma.
  void write(const Sample& counters, std::string_view more = {}) const;

 private:
  std::string path_;
  OutputOptions options_;
};

}  // namespace peep::stats
