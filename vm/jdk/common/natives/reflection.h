// The objects of java.lang.reflect that stand for members. Their `slot` is the member's index in its class.
#pragma once

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library.h"

namespace peep::vm {

bool is_reflected_field(Object* member);

// The Class[] of a Method or Constructor.
Array* reflected_parameter_types(Object* executable);

// The flags that Java code gets to see.
inline int32_t modifiers_of(const Method& method) { return method.flags & 0x1DFF; }
inline int32_t modifiers_of(const Field& field) { return field.flags & 0x50DF; }

bool is_record(const Class& cls);
// Whether the field is final beyond the reach of setAccessible.
bool is_trusted_final(const Field& field);

}  // namespace peep::vm
