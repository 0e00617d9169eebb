// Which combinations of access flags are legal (JVMS 4.1, 4.5 and 4.6). The checks throw FormatError.
#pragma once

#include <cstdint>

#include "vm/classfile/class_file.h"
#include "vm/classfile/strictness.h"

namespace peep::vm {

// For the file's own flags, or those of an InnerClasses entry.
void check_class_modifiers(const ClassFile& file, uint16_t flags, Strictness strictness);
void check_field_modifiers(const ClassFile& file, const MemberInfo& field);
void check_method_modifiers(const ClassFile& file, const MemberInfo& method);
// Where initialisers and static methods may stand. This holds for a lenient check too.
void check_method_kind(const ClassFile& file, const MemberInfo& method);

}  // namespace peep::vm
