// The plain types in the heap's interface, for code that should not depend on the collector itself.
#pragma once

#include <cstddef>
#include <cstdint>

namespace peep::gc {

inline constexpr size_t kKiB = 1024;
inline constexpr size_t kMiB = 1024 * kKiB;

struct HeapOptions {
  size_t initial_bytes = 0;            // -Xms. 0 means 8 MiB, or max_bytes if that is less.
  size_t max_bytes = 256 * kMiB;       // -Xmx
  uint64_t stress_interval = 0;        // Collect at every Nth allocation and poison what is freed. 0 is off.
  bool verify = false;                 // Check the heap before and after each collection.
  uint32_t stress_full_interval = 32;  // Every Nth stress collection is full. 0 is never.
  uint32_t growth_percent = 100;       // How far the old generation may outgrow the last full collection's live data.
  uint32_t futile_limit = 8;           // Futile full collections in a row that mean out of memory. 0 is no limit.
};

enum class Collection { partial, full };

// How a java.lang.ref object holds its referent. `none` is an ordinary object.
enum class Strength : uint8_t { none, soft, weak, final, phantom };

struct HeapCounters {
  uint64_t full_count = 0;
  uint64_t partial_count = 0;
  uint64_t full_nanos = 0;
  uint64_t partial_nanos = 0;
  uint64_t max_full_nanos = 0;
  uint64_t max_partial_nanos = 0;
  uint64_t last_nanos = 0;
  uint64_t bytes_last_freed = 0;
  uint64_t bytes_total_freed = 0;
};

}  // namespace peep::gc
