// Calls from Java into any C function, for the foreign function API.
#pragma once

#include "vm/host/foreign/flat_signature.h"

namespace peep::vm {

// Runs it as foreign code. The arguments are a native method's frame, with one for each of the signature's parameters.
Slot call_down(FlatSignature& signature, const Slot* arguments);

// Whether the C function that is running was given a pointer into the Java heap. No Java code may run until it returns.
bool is_heap_lent();

}  // namespace peep::vm
