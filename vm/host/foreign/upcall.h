// C functions that run a method handle, for the foreign function API.
#pragma once

#include "vm/host/foreign/flat_signature.h"

namespace peep::vm {

// Returns the function, which keeps the handle alive until it is freed. Null if there is no executable memory.
void* new_upcall_stub(Object* handle, const CallArrangement& arrangement);

// Returns false if there is no such stub.
bool free_upcall_stub(void* function);

}  // namespace peep::vm
