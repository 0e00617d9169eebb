// The clock, the time slice and the collector go by the test's own work alone.
//
// All other work is *aside*: linkage, JUnit's work between its calls of the test, and that of threads which are older
// than the fork or serve the JDK. It takes no time, and no thread is preempted in it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace peep::vm {
struct Thread;
}

namespace peep::vm::suite {

// Comes before the first thread. Everything is aside until a fork begins.
void keep_own_time();

// Leaves the heap as each fork is to find it.
void tidy_heap();

// In a new fork, on the runner's thread.
void begin_own_time();
// While this is off, the runner's thread is aside even in the subject's code.
void count_runner(bool is_counted);

// Whether it is younger than the fork, and no service of the JDK's.
bool is_tests_thread(const Thread& thread);

// For the probes of subject_instructions.cpp, which say when the runner's thread enters the subject's code, and leaves.
constexpr size_t kNoFrame = SIZE_MAX;
[[gnu::visibility("hidden")]] inline bool is_runner_outside = false;     // and it is the running thread
[[gnu::visibility("hidden")]] inline size_t outermost_frame = kNoFrame;  // none while another thread runs
void probe_subject();
void enter_subject();
void leave_subject();

}  // namespace peep::vm::suite
