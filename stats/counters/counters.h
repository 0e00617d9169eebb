#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Squawk's counters, in the order of their tag numbers: X(name, unit, meaning). The build makes VM.Stats's constants
// from this list too.
#define PEEP_COUNTERS(X)                                                                                  \
  X(wall_time, milliseconds, "Milliseconds since the epoch")                                              \
  X(wait_time, milliseconds, "Time in which no thread could run")                                         \
  X(gc_time, milliseconds, "Time in collections, full and partial")                                       \
  X(full_gc_time, milliseconds, "Time in full collections")                                               \
  X(partial_gc_time, milliseconds, "Time in partial collections")                                         \
  X(last_gc_time, milliseconds, "The length of the latest collection")                                    \
  X(max_fullgc_time, milliseconds, "The length of the longest full collection")                           \
  X(max_partgc_time, milliseconds, "The length of the longest partial collection")                        \
  X(first_count_stat, count, "Divides times from counts, and is always 0")                                \
  X(full_gc_count, count, "Full collections, of which System.gc() is one")                                \
  X(partial_gc_count, count, "Partial collections")                                                       \
  X(bytes_last_freed, bytes, "Bytes freed by the latest collection")                                      \
  X(bytes_total_freed, bytes, "Bytes freed by all collections")                                           \
  X(bytes_total_allocated, bytes, "Bytes allocated, headers and padding included")                        \
  X(objects_total_allocated, count, "Objects and arrays allocated, whoever made them")                    \
  X(threads_allocated, count, "Thread objects made, started or not")                                      \
  X(thread_switch_count, count, "Times that a different Java thread started running")                     \
  X(contended_monitor_count, count, "Monitor entries that blocked, once each however often they retried") \
  X(monitors_allocated, count, "Real monitors made, which an uncontended lock does not need")             \
  X(stacks_allocated, count, "First stacks and their replacements")                                       \
  X(max_stack_size, words, "The largest stack ever allocated, in words")                                  \
  X(throw_count, count, "Each athrow, and each exception that the VM or a native method raised")          \
  X(branch_count, count, "Backward branches taken in the class files' bytecode")                          \
  X(heap_free, bytes, "Runtime.freeMemory()")                                                             \
  X(heap_total, bytes, "Runtime.totalMemory()")

namespace peep::stats {

enum class Tag : uint8_t {
#define PEEP_TAG(name, unit, meaning) name,
  PEEP_COUNTERS(PEEP_TAG)
#undef PEEP_TAG
};

enum class Unit : uint8_t { milliseconds, bytes, words, count };

struct Counter {
  Tag tag;
  std::string_view name;
  Unit unit;
};

// Indexed by tag number.
inline constexpr std::array kCounters = {
#define PEEP_COUNTER(name, unit, meaning) Counter{Tag::name, #name, Unit::unit},
    PEEP_COUNTERS(PEEP_COUNTER)
#undef PEEP_COUNTER
};

inline constexpr size_t kTagCount = kCounters.size();

// Every counter at one instant, as reported: times are in milliseconds.
struct Sample {
  std::array<int64_t, kTagCount> values{};

  int64_t& operator[](Tag tag) { return values[static_cast<size_t>(tag)]; }
  const int64_t& operator[](Tag tag) const { return values[static_cast<size_t>(tag)]; }
  bool operator==(const Sample&) const = default;
};

}  // namespace peep::stats
