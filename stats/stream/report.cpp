#include "stats/stream/report.h"

#include "stats/counters/sample_text.h"

namespace peep::stats {
namespace {

constexpr int kReportFormat = 1;

}  // namespace

// A FIFO that nobody reads must not hold up the exit.
ReportFile::ReportFile(const std::string& path)
    : path_(path), options_{.what = "the report " + path, .waits_for_reader = false} {
  OutputFile::check(path_, options_);
}

void ReportFile::write(const Sample& counters, std::string_view more) const {
  OutputFile file(path_, options_);
  file.write("{\n  \"format\": " + std::to_string(kReportFormat) + ",\n  \"counters\": {\n    " +
             format_json_members(counters, ",\n    ") + "\n  }");
  file.write(more);
  file.write("\n}\n");
  file.finish();
}

}  // namespace peep::stats
