// The scheduler's queues, for vm/explore/ to steer by.
#pragma once

#include <deque>
#include <map>

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// In the order of their turns. The running thread is there only while the scheduler chooses the next.
std::deque<Thread*>& runnable_threads();

const std::multimap<int64_t, Thread*>& pending_deadlines();
void wake_overdue_threads();

}  // namespace peep::vm
