// Java's arrays, as intrinsics take them.
#pragma once

#include <algorithm>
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

// How many of `count` elements a loop has looked at when `passed` of them let it go on: the next one stopped it.
inline uint64_t looked_at(uint64_t passed, uint64_t count) { return std::min(passed + 1, count); }

}  // namespace peep::vm
