#pragma once

#include "vm/threads/thread.h"

namespace peep::vm {

// A StackTraceElement[]. Runs no Java code, so the thread stays where it is.
Array* stack_trace_of(const Thread& thread);

}  // namespace peep::vm
