#pragma once

#include <string>

#include "tools/reports/comparison.h"

namespace peep::tools::reports {

// `limit` is the most methods, and the most lines, to list as grown, and again as shrunk.
std::string comparison_as_text(const Comparison& comparison, size_t limit);
std::string comparison_as_markdown(const Comparison& comparison, size_t limit);
std::string comparison_as_json(const Comparison& comparison, size_t limit);

// One line, for a comparison that is past its budget: the first such count, and the line most to blame.
std::string describe_failure(const Comparison& comparison);

}  // namespace peep::tools::reports
