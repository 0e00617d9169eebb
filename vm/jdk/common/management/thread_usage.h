// Keeps the times and the bytes of each thread's ThreadUsage.
#pragma once

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// Measuring costs a look at the clock on every switch, so it waits for a program that can ask. What came before
// is charged to the thread that is running then.
void start_measuring_threads();
bool measures_threads();
// Charges the thread with the time and the allocation since the last call.
void charge_thread(Thread& thread);

// ThreadMXBean's contention monitoring.
void time_contention(bool is_wanted);
bool times_contention();
// Charges the thread with the time that it has spent in its state since the last call.
void charge_state(Thread& thread);

}  // namespace peep::vm
