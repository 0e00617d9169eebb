#pragma once

#include <string>

namespace peep::vm {

// Appends the report's "profiles", "methods" and "stacks", as stats::continue_report does. The profiles go on.
void write_profile_report(std::string& out);

}  // namespace peep::vm
