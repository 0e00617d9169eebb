// An edit renumbers the lines below it, and a report has no source. So lines are recognised by what they did.
#pragma once

#include <cstdint>
#include <vector>

namespace peep::tools::reports {

struct LinePrint {
  int number;
  uint64_t actions;  // A hash of what it did, such as which classes it allocated.
  uint64_t counts;   // A hash of that and how often.
};

// Takes the lines of one method in each report, in order. Returns for each new line the index of the old line that it
// most likely was, or -1. The pairs keep their order.
std::vector<int> match_lines(const std::vector<LinePrint>& before, const std::vector<LinePrint>& after);

}  // namespace peep::tools::reports
