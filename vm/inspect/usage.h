// What java.lang.management reports beyond the counters: each thread's share of the work, and the heap's history.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gc/options.h"

namespace peep::vm {

struct Thread;

// On the program's clock, from the first call, which is made as the VM starts.
int64_t uptime_nanos();

struct ThreadUsage {
  int64_t running_nanos = 0;  // how long it had the OS thread, collections included
  int64_t allocated_bytes = 0;
  int64_t times_blocked = 0;  // on entering a monitor
  int64_t times_waited = 0;   // in wait, sleep or park
};

// Measuring costs a look at the clock on every switch, so it waits for a program that can ask. What came before
// is charged to the thread that is running then.
inline bool measures_threads = false;

// Charges the thread with the time and the allocation since the last call.
void charge_thread(Thread& thread);

struct HeapUse {
  size_t used_bytes = 0;
  size_t total_bytes = 0;
};
HeapUse heap_use();
HeapUse peak_heap_use();
void reset_peak_heap_use();

struct LastCollection {
  int64_t start_nanos = 0;  // uptimes
  int64_t end_nanos = 0;
  HeapUse before{};
  HeapUse after{};
};
const LastCollection& last_collection(gc::Collection kind);

void note_collection_start(gc::Collection kind);
void note_collection_end(gc::Collection kind);

}  // namespace peep::vm
