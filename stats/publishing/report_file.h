#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "stats/counters/counters.h"
#include "stats/plumbing/json_writer.h"
#include "stats/plumbing/output_file.h"
#include "stats/plumbing/path_claim.h"

namespace peep::stats {

// For a member of the report that is an object with a line for each of its own, and for an array with one for each
// item.
inline constexpr JsonLayout kReportObject = {.before_first = "\n    ", .comma = ",\n    ", .after_last = "\n  "};
inline constexpr JsonLayout kReportArray = {.comma = ",\n    "};

// Appends members to `more`, for ReportFile::write.
JsonWriter continue_report(std::string& more);

// The whole text, in a few pieces.
void write_report(const Sample& counters, std::string_view more, const std::function<void(std::string_view)>& write);

// With the pid for each %p, and a percent sign for each %%.
std::string expand_report_path(std::string_view pattern, pid_t pid);

// The JSON file of --report. A reader sees the previous report or the whole new one, never a part.
// Failures are thrown as std::runtime_error.
class ReportFile {
 public:
  // Checks that the report can be written, so that a long run is not wasted. Leaves an existing one untouched.
  // Fails too while another ReportFile, of any process, would replace the same file.
  explicit ReportFile(const std::string& path);

  // `more` is from continue_report.
  void write(const Sample& counters, std::string_view more = {}) const;

 private:
  std::string path_;
  OutputOptions options_;
  std::optional<PathClaim> claim_;
};

}  // namespace peep::stats
