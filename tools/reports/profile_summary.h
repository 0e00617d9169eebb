// A profile added up over its stacks, as tables and as JSON.
#pragma once

#include <vector>

#include "tools/reports/output.h"
#include "tools/reports/table.h"
#include "tools/reports/view.h"

namespace peep::tools::reports {

// Past `limit` groups, one more row holds the sum of the rest.
std::vector<Table> profile_tables(const Report& report, const View& view, Grouping grouping, size_t limit);

void write_profile_json(Output& out, const Report& report, const View& view, Grouping grouping, size_t limit);

}  // namespace peep::tools::reports
