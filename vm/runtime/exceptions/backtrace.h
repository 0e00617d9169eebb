#pragma once

#include <vector>

#include "vm/runtime/threads/frames.h"

namespace peep::vm {

constexpr size_t kMaxTraceDepth = 1024;

// Throwable.fillInStackTrace: records the running thread's frames in `backtrace` and `depth`.
void fill_in_stack_trace(Object* throwable);

// The recorded frames, innermost first.
std::vector<Position> recorded_trace(Object* throwable);
// The same, from the value of `backtrace`.
std::vector<Position> positions_in(Object* backtrace);
// Whether the exception arose in a hidden frame, so that the first recorded one is not its origin.
bool has_hidden_origin(Object* throwable);

}  // namespace peep::vm
