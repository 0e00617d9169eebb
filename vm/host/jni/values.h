// Values on their way between C and Java.
#pragma once

#include <jni.h>

#include <cstddef>

#include "vm/classfile/descriptor.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

// Reads only the member for that type, since C leaves junk above a narrow value.
Slot slot_from_c(Type type, jvalue value);

// A copy that the caller frees. Sets `is_copy` unless it is null, and raises OutOfMemoryError.
void* copy_for_c(const void* data, size_t bytes, jboolean* is_copy);

}  // namespace peep::vm
