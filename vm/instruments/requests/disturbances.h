#pragma once

#include <set>
#include <string>

#include "vm/runtime/process/event.h"

namespace peep::vm {

// The commands from outside, such as "collect full", that have changed the course of the run.
inline std::set<std::string> disturbances;
inline constinit Event<const std::string&> disturbed;

inline void note_disturbance(const std::string& command) {
  disturbances.insert(command);
  disturbed(command);
}

}  // namespace peep::vm
