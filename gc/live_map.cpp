#include "gc/live_map.h"

#include <algorithm>

namespace peep::gc {

LiveMap::LiveMap(Ref heap_end)
    : bits_memory_(Mapping::anywhere(blocks_through(heap_end) * sizeof(uint64_t))),
      destinations_memory_(Mapping::anywhere(blocks_through(heap_end) * sizeof(uint32_t))),
      chunks_memory_(Mapping::anywhere(blocks_through(heap_end) / kChunkBlocks)),
      bits_(bits_memory_.as<uint64_t>()),
      destinations_(destinations_memory_.as<uint32_t>()),
      chunk_in_use_(chunks_memory_.as<bool>()) {}

void LiveMap::mark_across_blocks(Ref object, size_t bytes) {
  const Ref last_word = advance(object, bytes - kObjectAlignment);
  const size_t first = block_of(object);
  const size_t last = block_of(last_word);
  bits_[first] |= kAllBits << bit_of(object);
  bits_[last] |= kAllBits >> (kBlockWords - 1 - bit_of(last_word));
  chunk_in_use_[first / kChunkBlocks] = true;
  chunk_in_use_[last / kChunkBlocks] = true;
  if (last - first > 1) {
    std::fill(bits_ + first + 1, bits_ + last, kAllBits);
    std::fill(chunk_in_use_ + first / kChunkBlocks, chunk_in_use_ + last / kChunkBlocks, true);
  }
}

Ref LiveMap::live_from_block(size_t block, Ref end) const {
  while (block <= block_of(end)) {
    const size_t chunk_end = round_up(block + 1, kChunkBlocks);
    if (chunk_in_use_[block / kChunkBlocks]) {
      for (; block < chunk_end; ++block) {
        if (bits_[block] != 0) {
          return skip(start_of(block), bits_[block]);
        }
      }
    }
    block = chunk_end;
  }
  return end;
}

Ref LiveMap::plan(Ref begin, Ref end) {
  auto next = static_cast<uint32_t>(begin);
  for (size_t chunk = block_of(begin) / kChunkBlocks; chunk <= block_of(end) / kChunkBlocks; ++chunk) {
    if (!chunk_in_use_[chunk]) {
      continue;
    }
    for (size_t block = chunk * kChunkBlocks; block < (chunk + 1) * kChunkBlocks; ++block) {
      destinations_[block] = next;
      next += static_cast<uint32_t>(std::popcount(bits_[block]));
    }
  }
  return static_cast<Ref>(next);
}

void LiveMap::clear(Ref begin, Ref end) {
  for (size_t chunk = block_of(begin) / kChunkBlocks; chunk <= block_of(end) / kChunkBlocks; ++chunk) {
    if (chunk_in_use_[chunk]) {
      chunk_in_use_[chunk] = false;
      std::fill_n(bits_ + chunk * kChunkBlocks, kChunkBlocks, 0);
    }
  }
}

void LiveMap::shrink_to(Ref heap_end) {
  bits_memory_.release_from(blocks_through(heap_end) * sizeof(uint64_t));
  destinations_memory_.release_from(blocks_through(heap_end) * sizeof(uint32_t));
}

}  // namespace peep::gc
