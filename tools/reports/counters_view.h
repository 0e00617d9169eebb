// The view of a report that is not a profile: the counters, the regions and the notes on the run.
#pragma once

#include <string>
#include <vector>

#include "tools/reports/report.h"
#include "tools/reports/table.h"

namespace peep::tools::reports {

std::vector<Table> counters_tables(const Report& report);

std::string counters_json(const Report& report);

}  // namespace peep::tools::reports
