#pragma once

#include <string>

#include "vm/classfile/class_file.h"

namespace peep::vm {

// HotSpot's message for a NullPointerException at this instruction, such as
//   Cannot read field "next" because "this.head" is null
// Empty if the instruction cannot have met a null, so that the program made the exception itself.
std::string null_message(const ConstantPool& pool, const MemberInfo& method, unsigned bci);

}  // namespace peep::vm
