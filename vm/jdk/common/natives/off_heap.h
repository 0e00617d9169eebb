// The memory of Unsafe.allocateMemory, and so of direct buffers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace peep::vm {

// As realloc and free.
int64_t reallocate_off_heap(int64_t address, int64_t bytes);
void free_off_heap(int64_t address);

// What is held now, with the C library's rounding.
size_t off_heap_bytes();

}  // namespace peep::vm
