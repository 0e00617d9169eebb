#pragma once

#include <string>

namespace peep::tools {

// The VM's answer to `why`, for a terminal.
std::string format_why(const std::string& answer);

}  // namespace peep::tools
