#include "vm/instruments/races/pool.h"

#include <sys/mman.h>

#include "vm/runtime/exceptions/raise.h"

namespace peep::vm::races {

void* enlarge_pool(void* memory, size_t bytes, size_t new_bytes) {
  // Numbers must stay below a cell's two tag bits, and nothing in a pool is smaller than this.
  constexpr size_t kMostBytes = (size_t{1} << 30) * 16;
  void* larger = memory == nullptr
                     ? mmap(nullptr, new_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : mremap(memory, bytes, new_bytes, MREMAP_MAYMOVE);
  if (larger == MAP_FAILED || new_bytes > kMostBytes) fatal("there is no memory left to follow the program's accesses");
  return larger;
}

}  // namespace peep::vm::races
