// The conversions that reflection applies to arguments and array elements (JLS 5.1.2).
// They raise IllegalArgumentException where there is none.
#pragma once

#include "vm/classfile/descriptor.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

Slot widen(Type from, Type to, Slot value);
Slot unbox_and_widen(Object* box, Type to);

[[noreturn]] void raise_argument_mismatch();

}  // namespace peep::vm
