// Exploration: the VM under `peep explore`, or under `peep run --schedule`. The rest of the VM calls these only while
// `is_exploring`, and the translator then puts a switch point (points.h) before each operation that threads can race
// on.
//
// A run is a function of its seed and its schedule. Nothing here may depend on real time, on what the C heap's
// addresses are, or on whether the run is being searched for, followed, told or profiled.
#pragma once

#include <list>

namespace peep::vm {

struct Object;
struct Thread;

extern bool is_exploring __attribute__((visibility("hidden")));

namespace explore {

// Reads the options, and sets is_exploring. Throws std::runtime_error if they are wrong.
void configure();
// The class library is up, and what follows is the program.
void begin_program();

// Thread.start, for a thread that is not one of the JDK's services. The first call forks, and objects can move.
void before_start();

// For the scheduler, in this order: the running thread's slice is over; if no thread can run, time must pass, which is
// left to the scheduler if this returns false; the thread to run next goes to the front of the queue.
void note_stop(Thread& thread);
bool pass_idle_time();
void choose_next();
void note_yield();

// The waiter that a notify goes to, or that a notifyAll goes to next.
Thread& choose_waiter(const std::list<Thread*>& waiters, bool is_for_all);

// Around the handler for the exception, or null, with which the running thread ends.
void before_thread_end(Object* uncaught);
void after_uncaught_handler();

// The program is over. Returns only in a process that was not forked.
void end_program(int status);

}  // namespace explore
}  // namespace peep::vm
