#pragma once

#include <vector>

#include "tools/reports/output.h"
#include "tools/reports/view.h"

namespace peep::tools::reports {

// Writes a page that needs no other file: a flame graph and tables for each view, then the counters.
void write_html(Output& out, const Report& report, const std::vector<View>& views, Grouping grouping, size_t limit);

}  // namespace peep::tools::reports
