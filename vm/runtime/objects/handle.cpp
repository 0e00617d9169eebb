#include "vm/runtime/objects/handle.h"

#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {

void Handle::fail_to_nest() { fatal("a handle ended before a younger one"); }

}  // namespace peep::vm
