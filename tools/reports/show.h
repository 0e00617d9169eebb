#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/reports/view.h"

namespace peep::tools::reports {

enum class ShowFormat : uint8_t { table, json, folded, pprof, html };

struct ShowRequest {
  std::string report_path;
  std::string output_path;  // Empty for standard output.
  bool counters = false;    // With neither this nor a view, the report's profiles decide.
  std::optional<View> view;
  ShowFormat format = ShowFormat::table;
  Grouping grouping = Grouping::line;
  size_t limit = kAllRows;
};

// Throws std::runtime_error if the report cannot be read or lacks the view. The output is then untouched.
void show_report(const ShowRequest& request);

}  // namespace peep::tools::reports
