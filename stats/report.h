#pragma once

#include <array>
#include <string>
#include <string_view>

#include "stats/counters.h"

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
  using Parts = std::array<std::string_view, 3>;

  std::string temporary_path() const;
  void append(const Parts& text) const;
  void replace(const Parts& text) const;

  std::string failure_;
  std::string path_;
  bool replaceable_ = true;  // False for a device, a pipe and the program's own output, such as /dev/stdout.
};

}  // namespace peep::stats
