#pragma once

#include <string>

#include "vm/instruments/attach/answer.h"

namespace peep::vm::attach {

// The library is a name such as "instrument", or a path.
Answer load_agent(const std::string& library, bool is_absolute, const std::string& options);

}  // namespace peep::vm::attach
