// The mark bitmap, and the forwarding addresses that follow from it.
//
// There is a bit for each 8-byte word of the heap, and a live object has all of its bits set. An object therefore
// slides to the destination of its block (64 words) plus the number of bits set before it in that block. A flag for
// each chunk (64 blocks) says whether anything in it is marked, so that no pass reads the bits of a dead stretch.
// The tables are indexed by reference with no base subtracted. Between collections all bits and flags are clear.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "gc/mapping.h"
#include "gc/ref.h"

namespace peep::gc {

class LiveMap {
 public:
  explicit LiveMap(Ref heap_end);

  [[nodiscard]] bool is_marked(Ref object) const { return (bits_[block_of(object)] >> bit_of(object) & 1) != 0; }

  // Marks the first word, which needs no look at the object. False if it was marked already.
  bool try_mark(Ref object) {
    if (is_marked(object)) {
      return false;
    }
    bits_[block_of(object)] |= uint64_t{1} << bit_of(object);
    return true;
  }

  // Marks the whole object. Must follow each successful try_mark.
  void mark_extent(Ref object, size_t bytes) {
    const size_t words = bytes >> kRefShift;
    if (bit_of(object) + words > kBlockWords) [[unlikely]] {
      mark_across_blocks(object, bytes);
      return;
    }
    bits_[block_of(object)] |= kAllBits >> (kBlockWords - words) << bit_of(object);
    chunk_in_use_[block_of(object) / kChunkBlocks] = true;
  }

  // The first marked word in [from, end), or `end`.
  [[nodiscard]] Ref next_live(Ref from, Ref end) const {
    const uint64_t rest = bits_[block_of(from)] >> bit_of(from);
    const Ref found = rest != 0 ? skip(from, rest) : live_from_block(block_of(from) + 1, end);
    return found < end ? found : end;
  }

  // The first unmarked word in [from, end), or `end`.
  [[nodiscard]] Ref next_dead(Ref from, Ref end) const {
    uint64_t rest = ~bits_[block_of(from)] >> bit_of(from);
    while (rest == 0) {
      from = start_of(block_of(from) + 1);
      rest = ~bits_[block_of(from)];
    }
    const Ref found = skip(from, rest);
    return found < end ? found : end;
  }

  // Assigns the marked objects of [begin, end) their places from `begin` up. Returns the end of the last.
  Ref plan(Ref begin, Ref end);

  // Where a marked object goes. Valid from plan until clear.
  [[nodiscard]] Ref forward(Ref object) const {
    const uint64_t before = bits_[block_of(object)] & ~(kAllBits << bit_of(object));
    return static_cast<Ref>(destinations_[block_of(object)] + static_cast<uint32_t>(std::popcount(before)));
  }

  void clear(Ref begin, Ref end);

  // Returns the tables for the heap past `heap_end` to the system.
  void shrink_to(Ref heap_end);

 private:
  static constexpr size_t kBlockWords = 64;
  static constexpr size_t kChunkBlocks = 64;
  static constexpr uint64_t kAllBits = ~uint64_t{0};

  static size_t block_of(Ref ref) { return static_cast<size_t>(ref) / kBlockWords; }
  static size_t bit_of(Ref ref) { return static_cast<size_t>(ref) % kBlockWords; }
  static Ref start_of(size_t block) { return static_cast<Ref>(block * kBlockWords); }
  static size_t blocks_through(Ref end) { return round_up(block_of(end) + 1, kChunkBlocks); }
  static Ref skip(Ref from, uint64_t bits) {
    return static_cast<Ref>(static_cast<uint32_t>(from) + static_cast<uint32_t>(std::countr_zero(bits)));
  }

  void mark_across_blocks(Ref object, size_t bytes);
  [[nodiscard]] Ref live_from_block(size_t block, Ref end) const;

  Mapping bits_memory_;
  Mapping destinations_memory_;
  Mapping chunks_memory_;
  uint64_t* bits_;
  uint32_t* destinations_;
  bool* chunk_in_use_;
};

}  // namespace peep::gc
