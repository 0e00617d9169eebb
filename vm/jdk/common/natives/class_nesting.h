// How classes say that they belong together: inner classes, nests and sealing.
#pragma once

#include <cstdint>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Class.getModifiers: the flags from the source code, which for a nested class are in InnerClasses.
int32_t class_modifiers(Class& cls);

}  // namespace peep::vm
