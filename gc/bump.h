// The allocation fast path.
#pragma once

#include <cstddef>
#include <cstdint>

namespace peep::gc {

// The memory between top and limit is zero. Only the heap moves the limit.
struct BumpRegion {
  std::byte* top;
  std::byte* limit;
  uint64_t objects;
};

[[gnu::visibility("hidden")]] inline BumpRegion bump;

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
