// Decides which green thread has the one OS thread.
//
// Blocking takes two steps. `block` only marks the running thread. A builtin then simply returns, and the
// interpreter gives way with no C++ frame left behind; other C++ code calls `give_way`, which holds a fiber.
#pragma once

#include <cstdint>
#include <deque>

#include "vm/runtime/threads/thread.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {

constexpr int64_t kForever = INT64_MAX;

// Makes `first` the running thread, on the caller's C stack.
void start_scheduling(Thread& first);
// Gives a new thread its place in the queue.
void schedule(Thread& thread);

// The deadline that lies so far ahead on the program's clock, or kForever if that is out of range.
int64_t deadline_after(int64_t nanos);

void block(Thread::State reason, int64_t deadline = kForever, Thread::Resumption resumption = nullptr);

// In the order of their turns. The running thread is there only while the scheduler chooses the next.
const std::deque<Thread*>& runnable_threads();
const std::multimap<int64_t, Thread*>& pending_deadlines();
void wake_overdue_threads();

// How many threads are blocked for this reason now.
size_t count_blocked(Thread::State reason);

// Makes a blocked thread runnable, without switching to it.
void wake(Thread& thread);

// Moves a blocked thread to another kind of wait, with no deadline.
void keep_blocked(Thread& thread, Thread::State reason);

// Lets other threads run until this one is runnable and its turn has come. Objects can move meanwhile.
// An exception that the resumption raised is left pending.
void give_way();
// The others will need a fiber to run on, and the VM ends if none can be had then. Code that could refuse instead asks
// first. `can_give_way` leaves the VM's reserve alone; `prepare_to_give_way` spends it, and then raises
// OutOfMemoryError.
bool can_give_way();
void prepare_to_give_way();

// Ends the slice if it was lengthened for a callback. For when the native code that made it returns.
void end_overtime();
// Ends the slice, with sleepers whose time has come ahead of the thread in the queue.
void yield();

}  // namespace peep::vm
