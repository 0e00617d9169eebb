#pragma once

#include <string>

#include "tools/reports/view.h"

namespace peep::tools::reports {

// The JSON from which the page's script draws a view, as page/profile.js describes it. It is safe in a script element.
std::string page_data(const Report& report, const View& view, Grouping grouping, size_t limit);

}  // namespace peep::tools::reports
