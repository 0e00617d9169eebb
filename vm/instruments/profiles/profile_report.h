#pragma once

#include <string>

namespace peep::vm {

// Ends the profiles. Appends the report's "profiles", "methods" and "stacks", as stats::continue_report does.
void finish_profile_report(std::string& out);

}  // namespace peep::vm
