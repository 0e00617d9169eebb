// The allocation fast path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace peep::gc {

// The memory between top and limit is zero. Only the heap raises the limit.
struct BumpRegion {
  std::byte* top;
  std::byte* limit;
  uint64_t objects;
  std::byte* withheld_limit = nullptr;  // The true limit while the fast path is closed, or else null.
};

[[gnu::visibility("hidden")]] inline BumpRegion bump;

// While it is closed, try_allocate always fails. That is how allocations are watched with no change to any code.
// It must be open for Heap::allocate.
inline void close_fast_path() {
  if (bump.withheld_limit == nullptr) {
    bump.withheld_limit = std::exchange(bump.limit, bump.top);
  }
}

inline void open_fast_path() {
  if (bump.withheld_limit != nullptr) {
    bump.limit = std::exchange(bump.withheld_limit, nullptr);
  }
}

// Zeroed memory for one object, or null if the caller must use Heap::allocate. `bytes` is a positive multiple of 8.
inline std::byte* try_allocate(size_t bytes) {
  std::byte* const object = bump.top;
  if (bytes > static_cast<size_t>(bump.limit - object)) [[unlikely]] {
    return nullptr;
  }
  if (object == nullptr) {
    __builtin_unreachable();  // Folds the caller's null test into the test above.
  }
  bump.top = object + bytes;
  ++bump.objects;
  return object;
}

}  // namespace peep::gc
