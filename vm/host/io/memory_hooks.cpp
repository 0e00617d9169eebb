#include "vm/host/io/memory_hooks.h"

#include <sys/mman.h>

#include <cstdlib>

#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

[[gnu::tls_model("initial-exec")]] thread_local constinit bool announces_memory = false;

void* announce_taken(void* block, size_t bytes, events::OffHeap kind = events::OffHeap::library) {
  if (announces_memory && block != nullptr) events::allocated_off_heap(kind, reinterpret_cast<uintptr_t>(block), bytes);
  return block;
}

void announce_freed(uintptr_t block) {
  if (announces_memory && block != 0) events::freeing_off_heap(block);
}

void* announced_malloc(size_t bytes) { return announce_taken(std::malloc(bytes), bytes); }

void* announced_calloc(size_t count, size_t bytes) { return announce_taken(std::calloc(count, bytes), count * bytes); }

void* announced_realloc(void* block, size_t bytes) {
  // Volatile, or g++ takes this for a use of the freed block.
  const volatile auto old_address = reinterpret_cast<uintptr_t>(block);
  void* moved = std::realloc(block, bytes);
  if (moved != nullptr || bytes == 0) announce_freed(old_address);
  return announce_taken(moved, bytes);
}

void announced_free(void* block) {
  announce_freed(reinterpret_cast<uintptr_t>(block));
  std::free(block);
}

void* announced_mmap(void* wanted, size_t bytes, int protection, int flags, int descriptor, off_t offset) {
  void* start = mmap(wanted, bytes, protection, flags, descriptor, offset);
  return start == MAP_FAILED ? start : announce_taken(start, bytes, events::OffHeap::mapping);
}

int announced_munmap(void* start, size_t bytes) {
  announce_freed(reinterpret_cast<uintptr_t>(start));
  return munmap(start, bytes);
}

}  // namespace

std::vector<Replacement> memory_hooks() {
  announces_memory = true;
  return {{"malloc", announced_malloc}, {"calloc", announced_calloc}, {"realloc", announced_realloc},
          {"free", announced_free},     {"mmap", announced_mmap},     {"mmap64", announced_mmap},
          {"munmap", announced_munmap}};
}

}  // namespace peep::vm
