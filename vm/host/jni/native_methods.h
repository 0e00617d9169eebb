// Native methods that live in JNI libraries.
#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Calls the method's JNI function, finding it first if need be, and holding the lock if it is synchronized.
// `arguments` is the method's frame, so it is good only until Java code runs. The method's exception is left
// pending, not raised; UnsatisfiedLinkError is raised.
Slot call_jni_method(Method& method, const Slot* arguments);

}  // namespace peep::vm
