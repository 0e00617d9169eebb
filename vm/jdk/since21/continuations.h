#pragma once

#include "vm/jdk/common/natives/stack_walk.h"

namespace peep::vm {

// Has the walk follow that continuation's frames. For none, it follows the running thread's, down to the innermost
// continuation of the scope if there is one.
void follow_continuation(StackWalk& walk, Object* scope, Object* java_continuation);

}  // namespace peep::vm
