#pragma once

#include "tools/explore/search.h"

namespace peep::tools::explore {

// Prints the findings on standard output, and any warning on standard error. After a failure the last line of the text
// is the command that replays it. A schedule too long for a command line is written to a file in the current folder.
void print_verdict(const Settings& settings, const Findings& findings, bool as_json);

}  // namespace peep::tools::explore
