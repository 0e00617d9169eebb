// Roles: the foreign function API.
#pragma once

#include "vm/runtime/objects/slot.h"

namespace peep::vm {

struct Method;

namespace library {

// Carries out Linker::to_native, whose last argument says how a C function is to be called with the others.
Slot link_to_native(Method& linker, const Slot* arguments);

}  // namespace library

}  // namespace peep::vm
