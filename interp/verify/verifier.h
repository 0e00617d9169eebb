// The bytecode verifier (JVMS 4.10). It knows no VM: see hierarchy.h.
#pragma once

#include <cstddef>
#include <map>
#include <span>

#include "interp/verify/hierarchy.h"
#include "vm/classfile/class_file.h"
#include "vm/classfile/flow_notes.h"

namespace peep::vm::verifier {

// Verifies methods of a class file that has passed check_format. Throws FormatError: mostly a VerifyError, but a
// ClassFormatError for a table that does not fit the code. Returns the notes that are not empty, by method index.
std::map<size_t, FlowNotes> verify_methods(const ClassFile& file, std::span<const MemberInfo> methods,
                                           Hierarchy& hierarchy);

}  // namespace peep::vm::verifier
