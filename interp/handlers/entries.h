// Where calls land when the method has no translated code of its own.
#pragma once

#include "interp/instruction.h"

namespace peep::vm {

// The entry of a native method, or of one that a builtin replaces.
Instruction* native_entry(Method& method);

}  // namespace peep::vm
