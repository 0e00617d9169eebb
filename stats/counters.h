#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Squawk's counters, in the order of their tag numbers: X(name, unit). VM.java repeats the numbers for Java programs.
#define PEEP_COUNTERS(X)            \
  X(wall_time, milliseconds)        \
  X(wait_time, milliseconds)        \
  X(gc_time, milliseconds)          \
  X(full_gc_time, milliseconds)     \
  X(partial_gc_time, milliseconds)  \
  X(last_gc_time, milliseconds)     \
  X(max_fullgc_time, milliseconds)  \
  X(max_partgc_time, milliseconds)  \
  X(first_count_stat, count)        \
  X(full_gc_count, count)           \
  X(partial_gc_count, count)        \
  X(bytes_last_freed, bytes)        \
  X(bytes_total_freed, bytes)       \
  X(bytes_total_allocated, bytes)   \
  X(objects_total_allocated, count) \
  X(threads_allocated, count)       \
  X(thread_switch_count, count)     \
  X(contended_monitor_count, count) \
  X(monitors_allocated, count)      \
  X(stacks_allocated, count)        \
  X(max_stack_size, words)          \
  X(throw_count, count)             \
  X(branch_count, count)            \
  X(heap_free, bytes)               \
  X(heap_total, bytes)

namespace peep::stats {

enum class Tag : uint8_t {
#define PEEP_TAG(name, unit) name,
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
#define PEEP_COUNTER(name, unit) Counter{Tag::name, #name, Unit::unit},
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
