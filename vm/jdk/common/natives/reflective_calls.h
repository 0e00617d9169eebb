// Method.invoke and Constructor.newInstance, where the library has no accessor of its own for them.
#pragma once

#include "vm/runtime/objects/handle.h"

namespace peep::vm {

Object* invoke_reflected(const Handle& reflected, const Handle& receiver, const Handle& arguments);
Object* instantiate_reflected(const Handle& reflected, const Handle& arguments);

}  // namespace peep::vm
