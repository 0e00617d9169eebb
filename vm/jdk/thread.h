#pragma once

#include <vector>

#include "vm/threads/thread.h"

namespace peep::vm {

// The live threads that have a java.lang.Thread.
std::vector<Thread*> threads_in_starting_order();

// A StackTraceElement[]. Runs no Java code, so the thread stays where it is.
Array* stack_trace_of(const Thread& thread);

}  // namespace peep::vm
