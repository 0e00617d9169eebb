// How to recognise the class library's scheduling of virtual threads. Nothing here loads a class, on any JDK.
#pragma once

#include "vm/runtime/classes/class.h"
#include "vm/runtime/process/event.h"

namespace peep::vm::landmarks {

// The running virtual thread is about to begin its work, or has done it. A listener may collect.
inline constinit Event<> virtual_thread_beginning, virtual_thread_ending;

// Whether the platform thread is there to carry virtual threads.
bool is_carrier(Object* java_thread);
// That, or to time their waits.
bool schedules_virtual_threads(Object* java_thread);
// Whether all that it does is to end their timed waits.
bool wakes_virtual_threads(Object* java_thread);

// What a virtual thread's join waits for. Null for any other object, and until one has had to wait.
Object* termination_latch_of(Object* object);

// Its argument is the exception that has ended its receiver's work.
bool reports_uncaught(const Method& method);

// All that a carrier does for one turn of a virtual thread.
bool runs_virtual_turn(const Method& method);
// Whether it queues such a turn, or sets, cancels or fires a timer for one.
bool schedules_virtual_thread(const Method& method);

// The methods in which a virtual thread does these.
bool is_virtual_yield(const Method& method);
bool is_virtual_sleep(const Method& method);
bool is_timed_virtual_park(const Method& method);

}  // namespace peep::vm::landmarks
