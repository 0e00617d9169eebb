#include "vm/jdk/common/natives/off_heap.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>

#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

size_t held_off_heap = 0;

// A program may free through Unsafe what its native code allocated.
void discount(size_t bytes) { held_off_heap -= std::min(bytes, held_off_heap); }

}  // namespace

int64_t reallocate_off_heap(int64_t address, int64_t bytes) {
  const size_t old_size = malloc_usable_size(reinterpret_cast<void*>(address));
  void* block = realloc(reinterpret_cast<void*>(address), bytes);
  if (block == nullptr) return 0;
  discount(old_size);
  held_off_heap += malloc_usable_size(block);
  if (address != 0) events::freeing_off_heap(address);
  events::allocated_off_heap(events::OffHeap::unsafe, reinterpret_cast<uintptr_t>(block), bytes);
  return reinterpret_cast<int64_t>(block);
}

void free_off_heap(int64_t address) {
  events::freeing_off_heap(address);
  discount(malloc_usable_size(reinterpret_cast<void*>(address)));
  free(reinterpret_cast<void*>(address));
}

size_t off_heap_bytes() { return held_off_heap; }

}  // namespace peep::vm
