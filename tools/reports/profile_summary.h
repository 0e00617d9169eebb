// A profile added up over its stacks: by line, by method or by class.
#pragma once

#include <string>
#include <vector>

#include "tools/reports/output.h"
#include "tools/reports/table.h"
#include "tools/reports/view.h"

namespace peep::tools::reports {

// Past `limit` rows, one more row holds the sum of the rest. Locks have a second table, of who waited for whom.
std::vector<Table> profile_tables(const Report& report, const View& view, Grouping grouping, size_t limit);

void write_profile_json(Output& out, const Report& report, const View& view, Grouping grouping, size_t limit);

}  // namespace peep::tools::reports
