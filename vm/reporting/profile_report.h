#pragma once

#include <string>

namespace peep::vm {

// Ends the profiles. Returns the report's "methods", "stacks" and "profiles", each preceded by a comma.
std::string finish_profile_report();

}  // namespace peep::vm
