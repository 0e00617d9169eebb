// Exceptions that a thread gets wherever it happens to be: Thread.stop's, and the error for a memory fault.
// The interpreter throws them, at the next point where the frame's handlers would leave no lock behind.
#pragma once

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// False only if no thread has one waiting.
extern bool any_async_exceptions __attribute__((visibility("hidden")));

// Each replaces one that is still waiting.
void throw_later(const Thread& thread, Object* throwable);
void throw_fault_later(const Thread& thread);

bool has_async_exception(const Thread& thread);
// Makes the running thread's pending, in place of any other.
void throw_async_exception();
void forget_async_exception(const Thread& thread);

}  // namespace peep::vm
