// Starting, interrupting and ending threads.
#pragma once

#include <string>
#include <string_view>

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// Makes the calling C++ code a thread, as yet without a java.lang.Thread.
Thread& attach_thread();
// Gives the running thread its java.lang.Thread, in the main group.
void construct_attached_thread(std::string_view name);
// Ends the running thread as Java sees it, and leaves the calling C++ code attached as a new, nameless one.
void detach_thread();
// Blocks until the running thread is the only one that is not a daemon.
void await_other_threads();

// Thread.start.
void start_thread(Object* java_thread);
// Starts a daemon that is ready and in its group, and runs `body` in C++ in place of its own work.
void start_service_thread(Object* java_thread, void (*body)());
// The same where nothing may be allocated. `body` never returns, and adopts an object before it runs Java code that
// could ask for one.
Thread& start_nameless_service_thread(void (*body)());
void adopt_thread_object(Object* java_thread);

// For the scheduler: the running thread has done its work. Call it at each of its turns until it has finished.
void continue_finishing();
// For the scheduler: shows the thread's state in its java.lang.Thread.
void mirror_state(Thread& thread);
// A live thread's, in JVMTI's bits.
int32_t status_in(Thread::State state, bool has_deadline);

// Wakes the thread if it is in an interruptible wait. Java code sets the flag.
void interrupt(Thread& thread);
// Thread.stop. One that has not been started will end as soon as it is.
void stop_thread(Object* java_thread, Object* throwable);
// Clears the running thread's flag, and returns what it was.
bool take_interrupt();

// These only mark the thread as blocked: see scheduler.h.
void sleep(int64_t millis);
void sleep_nanos(int64_t nanos);
void park(int64_t deadline);
void unpark(Thread& thread);

// For `block`. Never kForever: however long the wait, the thread must show as having a timeout.
int64_t timed_deadline_after(int64_t nanos);
int64_t deadline_after_millis(int64_t millis);

// Whether the thread is one that the JDK or the VM keeps for its housekeeping.
bool is_jdk_service(const Thread& thread);
std::string name_of(const Actor& actor);

}  // namespace peep::vm
