#pragma once

#include <vector>

#include "stats/schedules/exploration.h"

namespace peep::tools::explore {

// Divides the search among the contested sites, given what all the surveys saw. Each of the program's own sites gets
// the same part, however often it runs, so that a line that runs once is not lost beside a loop. The sites that one
// call into the JDK leads to count for the square root of their number.
std::vector<stats::SiteShare> share_out(const std::vector<stats::SiteSighting>& sightings);

}  // namespace peep::tools::explore
