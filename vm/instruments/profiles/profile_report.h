#pragma once

#include <string>

namespace peep::vm {

// Ends the profiles. Appends the report's "profiles", "methods" and "stacks", each preceded by a comma.
void finish_profile_report(std::string& out);

}  // namespace peep::vm
