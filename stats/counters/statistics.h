#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "stats/counters/counters.h"

// Poly/ML's statistics but for the user counters: X(member, public name, measure). Statistics.java reads them in this
// order, and the shared page holds them in it, so a change needs a new kPageVersion.
#define PEEP_STATISTICS(X)                                      \
  X(size_heap, sizeHeap, bytes)                                 \
  X(size_allocation, sizeAllocation, bytes)                     \
  X(size_allocation_free, sizeAllocationFree, bytes)            \
  X(size_heap_free_last_gc, sizeHeapFreeLastGC, bytes)          \
  X(size_heap_free_last_full_gc, sizeHeapFreeLastFullGC, bytes) \
  X(gc_full_gcs, gcFullGCs, events)                             \
  X(gc_partial_gcs, gcPartialGCs, events)                       \
  X(time_gc_user, timeGCUser, nanoseconds)                      \
  X(time_gc_system, timeGCSystem, nanoseconds)                  \
  X(time_non_gc_user, timeNonGCUser, nanoseconds)               \
  X(time_non_gc_system, timeNonGCSystem, nanoseconds)           \
  X(threads_total, threadsTotal, threads)                       \
  X(threads_in_ml, threadsInML, threads)                        \
  X(threads_wait_io, threadsWaitIO, threads)                    \
  X(threads_wait_mutex, threadsWaitMutex, threads)              \
  X(threads_wait_cond_var, threadsWaitCondVar, threads)         \
  X(threads_wait_signal, threadsWaitSignal, threads)

namespace peep::stats {

inline constexpr size_t kUserCounterCount = 8;

// Everything that changes as a VM runs, at one instant.
struct Statistics {
  Sample counters;
#define PEEP_MEMBER(member, name, measure) int64_t member = 0;
  PEEP_STATISTICS(PEEP_MEMBER)
#undef PEEP_MEMBER
  std::array<int64_t, kUserCounterCount> user_counters{};
};

enum class Measure : uint8_t { bytes, events, nanoseconds, threads };

struct Statistic {
  int64_t Statistics::*member;
  std::string_view name;
  Measure measure;
};

inline constexpr std::array kStatistics = {
#define PEEP_STATISTIC(member, name, measure) Statistic{&Statistics::member, #name, Measure::measure},
    PEEP_STATISTICS(PEEP_STATISTIC)
#undef PEEP_STATISTIC
};

// What a whole process has used, in nanoseconds.
struct CpuTime {
  static CpuTime of_this_process();

  int64_t user = 0;
  int64_t system = 0;
};

// Charges whatever part of `used` the four CPU times do not yet add up to, to the collector or to the rest.
void charge_cpu_time(Statistics& statistics, CpuTime used, bool to_collector);

}  // namespace peep::stats
