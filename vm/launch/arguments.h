#pragma once

#include <string>
#include <vector>

#include "vm/runtime/process/options.h"

namespace peep::vm {

// Throws std::runtime_error, with a message for the user.
Options parse_options(const std::vector<std::string>& arguments);

}  // namespace peep::vm
