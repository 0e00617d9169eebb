#include "stats/publishing/report_file.h"

#include <utility>

#include "stats/counters/sample_text.h"

namespace peep::stats {
namespace {

constexpr int kReportFormat = 1;
constexpr JsonLayout kTopLevel = {.before_first = "\n  ", .comma = ",\n  ", .after_last = "\n"};

}  // namespace

JsonWriter continue_report(std::string& more) { return JsonWriter::continuing_object(more, kTopLevel); }

// A FIFO that nobody reads must not hold up the exit.
ReportFile::ReportFile(const std::string& path)
    : path_(path), options_{.what = "the report " + path, .waits_for_reader = false} {
  OutputFile::check(path_, options_);
}

void ReportFile::write(const Sample& counters, std::string_view more) const {
  OutputFile file(path_, options_);
  std::string text;
  JsonWriter json(text);
  json.begin_object(kTopLevel);
  json.member("format", kReportFormat);
  json.name("counters").begin_object(kReportObject);
  write_counter_members(json, counters);
  json.end();
  file.write(std::exchange(text, {}));
  file.write(more);
  json.end();
  file.write(text + "\n");
  file.finish();
}

}  // namespace peep::stats
