// How classes say that they belong together: inner classes, nests and sealing.
#pragma once

#include <cstdint>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// The flags from the source code, which for a nested class are in InnerClasses. Throws FormatError.
uint16_t declared_flags(const Class& cls);

}  // namespace peep::vm
