// How much of the process's memory is in RAM. A page that has never been touched is not.
#pragma once

#include <cstddef>
#include <functional>

#include "vm/instruments/heap/native/blocks.h"

namespace peep::vm {

// Visits each block with its resident bytes. For a mapped file those are what the system has cached of it.
void for_each_block_resident(const std::function<void(const OffHeapBlock&, size_t resident_bytes)>& visit);

struct ResidentMemory {
  size_t total = 0;
  size_t heap = 0;
  size_t mapped = 0;     // by the program
  size_t libraries = 0;  // every other file
};
// Throws std::runtime_error.
ResidentMemory resident_memory();

}  // namespace peep::vm
