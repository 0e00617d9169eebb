// A local that will not be read again is no root, and to make it one would move the run. So its register is treated as
// a weak reference: it follows its object, and is marked once that has been collected.
#pragma once

#include "vm/runtime/threads/thread.h"

namespace peep::vm::debugger {

// Comes before the first collection.
void follow_dead_locals();

// For the value of one of a frame's dead_references_of.
bool is_dropped(Slot value, const Actor& owner);

}  // namespace peep::vm::debugger
