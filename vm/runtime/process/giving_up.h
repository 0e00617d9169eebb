#pragma once

#include <string_view>

#include "vm/runtime/process/event.h"

namespace peep::vm {

// The VM refuses to start, or cannot go on, and has printed this reason. It may end with no `finish`, and its heap
// and stacks cannot be looked at.
inline constinit Event<std::string_view> giving_up;

}  // namespace peep::vm
