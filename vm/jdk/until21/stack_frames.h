// StackWalker's frames, which have a MemberName.
#pragma once

#include "vm/jdk/common/natives/stack_walk.h"

namespace peep::vm::until21 {

// Returns the index after the last one filled.
int32_t fill_batch(StackWalk& walk, int64_t mode, int32_t count, int32_t start, const Handle& frames);

}  // namespace peep::vm::until21
