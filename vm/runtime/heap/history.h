// What java.lang.management reports beyond the counters: each thread's share of the work, and the heap's history.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gc/options.h"

namespace peep::vm {

struct Thread;

struct ThreadUsage {
  int64_t running_nanos = 0;  // how long it had the OS thread, collections included
  int64_t allocated_bytes = 0;
  int64_t times_blocked = 0;  // on entering a monitor
  int64_t times_waited = 0;   // in wait, sleep or park
  int64_t blocked_nanos = 0;  // these two up to its last change of state, while `times_contention` is on
  int64_t waited_nanos = 0;
  int64_t state_start_nanos = 0;
};

// Measuring costs a look at the clock on every switch, so it waits for a program that can ask. What came before
// is charged to the thread that is running then.
inline bool measures_threads = false;

// Charges the thread with the time and the allocation since the last call.
void charge_thread(Thread& thread);

// ThreadMXBean's contention monitoring.
inline bool times_contention = false;

// Charges the thread with the time that it has spent in its state since the last call. Call before the state changes.
void charge_state(Thread& thread);

struct HeapUse {
  size_t used_bytes = 0;
  size_t total_bytes = 0;
};
HeapUse heap_use();
HeapUse peak_heap_use();
void reset_peak_heap_use();

// Class files and the VM's records of them. Translated code is left out, since instruments change its size.
size_t class_bytes();
size_t peak_class_bytes();
void reset_peak_class_bytes();

// In HotSpot's words, which metrics libraries know.
namespace gc_cause {
constexpr std::string_view kAllocation = "Allocation Failure", kProgram = "System.gc()",
                           kClasses = "Metadata GC Threshold", kTool = "Diagnostic Command";
}  // namespace gc_cause

struct LastCollection {
  gc::Collection kind = gc::Collection::partial;
  int64_t number = 0;  // among those of its kind, from 1
  std::string_view cause;
  int64_t start_nanos = 0;  // uptimes
  int64_t end_nanos = 0;
  HeapUse before{};
  HeapUse after{};
  size_t class_bytes_before = 0;
  size_t class_bytes_after = 0;
};
const LastCollection& last_collection(gc::Collection kind);
// Of either kind.
const LastCollection& last_collection();

// If set, is told of each collection as it ends, and with null of each large allocation. It may only wake threads.
inline void (*memory_listener)(const LastCollection* collection) = nullptr;

// For the next collection only. Without it, the cause is an allocation.
void note_collection_cause(std::string_view cause);
void note_collection_start(gc::Collection kind);
void note_collection_end(gc::Collection kind);

}  // namespace peep::vm
