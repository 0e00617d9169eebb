// The address space that a heap takes from the start, most of which is never touched.
#pragma once

#include <cstddef>

#include "gc/options.h"

namespace peep::gc {

// In 512ths of the maximum: the heap, the mark stack, and the live map with the table of starts, rounded up.
inline constexpr size_t kReservedShares = 512 + 256 + 17;
// The tables also cover the addresses below the heap's usual base.
inline constexpr size_t kReservedAnyway = 9 * kMiB;

constexpr size_t reservation_for(size_t max_bytes) { return max_bytes / 512 * kReservedShares + kReservedAnyway; }

// A whole number of MiB, and 0 if not even one fits.
constexpr size_t largest_heap_within(size_t reservation) {
  return reservation < kReservedAnyway ? 0 : (reservation - kReservedAnyway) / kReservedShares * 512 / kMiB * kMiB;
}

}  // namespace peep::gc
