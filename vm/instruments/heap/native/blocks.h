// The blocks of memory outside the heap that the program holds, through Unsafe or the JDK's native libraries.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "vm/instruments/profiles/places.h"
#include "vm/runtime/events.h"

namespace peep::vm {

// How many callers an answer gives with a line.
constexpr size_t kCallersShown = 3;

struct OffHeapBlock {
  uintptr_t address;
  size_t bytes;
  // What Java code knows it by: its address, or that of the block to which a library has attached it.
  uintptr_t handle;
  uint64_t number;  // blocks are numbered as they come
  PlaceId place;
  events::OffHeap kind;
};

// By address.
const std::unordered_map<uintptr_t, OffHeapBlock>& off_heap_blocks();
uint64_t next_block_number();

// "off-heap", "native" or "mapped", as the areas are called.
std::string_view name_of(events::OffHeap kind);

// Comes before the first native library is loaded.
void watch_off_heap_blocks();

}  // namespace peep::vm
