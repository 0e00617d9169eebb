// Thread.suspend and Thread.resume. A suspended thread's wait may end as usual, but it does not run.
#pragma once

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// If the thread is the running one, returns when it has been resumed.
void suspend(Thread& thread);
void resume(Thread& thread);
bool is_suspended(const Thread& thread);

}  // namespace peep::vm
