#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Finds the method's function by its JNI name and sets `jni_function`. Can run Java code.
// Raises UnsatisfiedLinkError.
void bind_jni_method(Method& method);

}  // namespace peep::vm
