#include "stats/publishing/report_file.h"

#include <stdexcept>
#include <utility>

#include "stats/counters/sample_text.h"
#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

constexpr int kReportFormat = 1;
constexpr JsonLayout kTopLevel = {.before_first = "\n  ", .comma = ",\n  ", .after_last = "\n"};

}  // namespace

JsonWriter continue_report(std::string& more) { return JsonWriter::continuing_object(more, kTopLevel); }

std::string expand_report_path(std::string_view pattern, pid_t pid) {
  std::string path;
  while (!pattern.empty()) {
    const bool is_pid = pattern.starts_with("%p");
    path += is_pid ? std::to_string(pid) : std::string(1, pattern.front());
    pattern.remove_prefix(is_pid || pattern.starts_with("%%") ? 2 : 1);
  }
  return path;
}

// A FIFO that nobody reads must not hold up the exit.
ReportFile::ReportFile(const std::string& path)
    : path_(path), options_{.what = "the report " + path, .waits_for_reader = false} {
  const std::string replaced = OutputFile::check(path_, options_);
  if (replaced.empty()) return;
  if (const std::optional<pid_t> rival = claim_.emplace(replaced).rival()) {
    throw std::runtime_error("cannot write " + escape_for_terminal(options_.what) + ": another VM, with pid " +
                             std::to_string(*rival) +
                             ", is going to write it. Put %p in the name, and each VM has a report named by its pid");
  }
}

void write_report(const Sample& counters, std::string_view more, const std::function<void(std::string_view)>& write) {
  std::string text;
  JsonWriter json(text);
  json.begin_object(kTopLevel);
  json.member("format", kReportFormat);
  json.name("counters").begin_object(kReportObject);
  write_counter_members(json, counters);
  json.end();
  write(std::exchange(text, {}));
  write(more);
  json.end();
  write(text + "\n");
}

void ReportFile::write(const Sample& counters, std::string_view more) const {
  OutputFile file(path_, options_);
  write_report(counters, more, [&](std::string_view text) { file.write(text); });
  file.finish();
}

}  // namespace peep::stats
