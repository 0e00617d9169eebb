// A spurious wake-up is a wait that returns at once. That is when the thread has just found that it must wait, so it is
// the one most likely to do harm, and it is the same for platform and virtual threads.
#pragma once

#include <functional>

#include "vm/jdk/common/landmarks.h"

namespace peep::vm::explore {

// By their index, from the receiver on.
using WaitArguments = std::function<Slot(size_t)>;

// The program is about to make such a call.
bool wakes_spuriously(landmarks::SpuriousWait wait, uint32_t key, const WaitArguments& argument);

}  // namespace peep::vm::explore
