#pragma once

#include <vector>

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// The live threads that have a java.lang.Thread.
std::vector<Thread*> threads_in_starting_order();

// The native methods that switch continuations are left out either way.
enum class HiddenFrames : uint8_t { shown, left_out };
// StackTraceElements. A negative depth is no limit.
Array* stack_trace_of(const Actor& actor, HiddenFrames hidden, int32_t max_depth = -1);
// For each of the actor's calls, its index in such a trace, or -1.
std::vector<int32_t> trace_indices_of(const Actor& actor, HiddenFrames hidden);

}  // namespace peep::vm
