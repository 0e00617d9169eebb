#pragma once

#include <set>
#include <string>

namespace peep::vm {

// The commands from outside, such as "collect full", that have changed the course of the run.
inline std::set<std::string> disturbances;

}  // namespace peep::vm
