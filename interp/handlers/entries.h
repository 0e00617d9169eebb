// Where calls land when the method has no translated code of its own.
#pragma once

#include "interp/instructions/layouts.h"

namespace peep::vm {

// The entry of a native method.
Instruction* native_entry(Method& method);

}  // namespace peep::vm
