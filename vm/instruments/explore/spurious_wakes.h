// A spurious wake-up is a wait that returns at once. That is when the thread has just found that it must wait, so it is
// the one most likely to do harm, and it is the same for platform and virtual threads.
#pragma once

#include "vm/jdk/common/landmarks.h"

namespace peep::vm::explore {

// The program is about to make such a call, which has this receiver unless it is a park.
bool wakes_spuriously(landmarks::SpuriousWait wait, uint32_t key, Slot receiver);

}  // namespace peep::vm::explore
