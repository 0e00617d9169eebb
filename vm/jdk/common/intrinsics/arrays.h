// Java's arrays, as intrinsics take them.
#pragma once

#include <cstdint>
#include <span>

namespace peep::vm {

using ByteArray = std::span<uint8_t>;
using CharArray = std::span<uint16_t>;
using IntArray = std::span<uint32_t>;

// Java's negative numbers arrive as huge ones, and so fail too.
template <class T>
bool has_range(std::span<T> array, uint32_t start, uint32_t count) {
  return uint64_t{start} + count <= array.size();
}

}  // namespace peep::vm
