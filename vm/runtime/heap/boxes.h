#pragma once

#include "vm/classfile/descriptor.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

// A field or array element of the given type. `store_primitive` is not for references.
Slot load_value(Type type, const void* address);
void store_primitive(Type type, void* address, Slot value);

// A fresh Integer, Long and so on. A reference is returned as it is, and Type::none gives null.
Object* box(Type type, Slot value);

// The primitive type that the object wraps, or Type::reference if it is not a box.
Type boxed_type(Object* object);
Slot unbox(Object* box);

}  // namespace peep::vm
