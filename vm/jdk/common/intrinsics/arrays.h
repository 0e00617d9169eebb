// Java's arrays, as intrinsics take them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include "vm/runtime/objects/object.h"

namespace peep::vm {

using ByteArray = std::span<uint8_t>;
using CharArray = std::span<uint16_t>;
using IntArray = std::span<uint32_t>;
using LongArray = std::span<uint64_t>;

// Java's negative numbers arrive as huge ones, and so fail too.
template <class T>
bool has_range(std::span<T> array, uint32_t start, uint32_t count) {
  return uint64_t{start} + count <= array.size();
}

// How many of `count` elements a loop has looked at when `passed` of them let it go on: the next one stopped it.
inline uint64_t looked_at(uint64_t passed, uint64_t count) { return std::min(passed + 1, count); }

template <uint64_t kElements>
uint64_t always() {
  return kElements;
}

// The array that has just these elements.
template <class T>
Ref array_with(std::span<T> elements) {
  return gc::ref_of(reinterpret_cast<const std::byte*>(elements.data()) - Array::data_offset(sizeof(T)));
}

[[gnu::always_inline]] inline uint64_t word_at(const void* address) {
  uint64_t word = 0;
  std::memcpy(&word, address, sizeof word);
  return word;
}

// How many of the first `size` are the same.
[[gnu::always_inline]] inline size_t common_bytes(const uint8_t* one, const uint8_t* other, size_t size) {
  size_t at = 0;
  while (at + 8 <= size && word_at(one + at) == word_at(other + at)) at += 8;
  while (at < size && one[at] == other[at]) ++at;
  return at;
}

// How many of the first elements are at most kLargest, which is a mask of low bits.
template <unsigned kLargest, class T>
[[gnu::always_inline]] inline size_t count_up_to(std::span<T> elements) {
  constexpr T kAll = std::numeric_limits<T>::max();
  if constexpr (kLargest == kAll) return elements.size();
  constexpr uint64_t kHighBits = UINT64_MAX / kAll * (kAll - kLargest);
  constexpr size_t kInWord = 8 / sizeof(T);
  size_t count = 0;
  while (count + kInWord <= elements.size() && (word_at(&elements[count]) & kHighBits) == 0) count += kInWord;
  while (count < elements.size() && elements[count] <= kLargest) ++count;
  return count;
}

// As String and Arrays define it.
template <class T>
uint32_t hash_of_elements(uint32_t hash, std::span<T> elements) {
  for (const T element : elements) hash = 31 * hash + element;
  return hash;
}

}  // namespace peep::vm
