// A thread's Java stack starts small, and is replaced by one twice the size when it is full.
// Frames hold no pointer into it, so only `Thread::fp` needs mending then.
#pragma once

#include <span>

#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// `limit_bytes` is in -Xss's terms.
void create_stack(Thread& thread, size_t limit_bytes);
size_t asked_stack_bytes(const Thread& thread);

// Makes room for so many slots from `thread.fp`, or raises StackOverflowError or OutOfMemoryError.
void reserve_stack(Thread& thread, size_t slots);

// Pushes an entry frame and, above it, a frame about to run the method. Returns the entry frame's index.
size_t push_call(Thread& thread, Method& method, std::span<const Slot> arguments);
// Drops that entry frame and all above it, and returns the call's result.
Slot pop_call(Thread& thread, size_t entry_index);

// Tells the interpreter where the running thread's stack is.
void adopt_stack(const Thread& thread);

}  // namespace peep::vm
