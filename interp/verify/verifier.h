// The bytecode verifier (JVMS 4.10). It knows no VM: see hierarchy.h.
#pragma once

#include <span>

#include "interp/verify/hierarchy.h"
#include "vm/classfile/class_file.h"

namespace peep::vm::verifier {

// Verifies methods of a class file that has passed check_format. Throws FormatError: mostly a VerifyError, but a
// ClassFormatError for a table that does not fit the code.
void verify_methods(const ClassFile& file, std::span<const MemberInfo> methods, Hierarchy& hierarchy);

}  // namespace peep::vm::verifier
