#include "vm/launch/small_blocks.h"

#include <cstdint>
#include <cstdlib>
#include <new>

namespace peep::vm {
namespace {

[[gnu::tls_model("initial-exec")]] thread_local constinit bool keeps_blocks = false;

}  // namespace

void keep_small_blocks() { keeps_blocks = true; }

}  // namespace peep::vm

// A sanitizer must see every block come and go.
#ifndef __SANITIZE_ADDRESS__
namespace {

constexpr size_t kLargestKeptBytes = 2048;
constexpr uint32_t kMostKeptOfSize = 32;

struct FreeBlock {
  FreeBlock* next;
};
struct FreeList {
  FreeBlock* first;
  uint32_t length;
};

// The sizes are malloc's own, so rounding up to one wastes nothing.
constexpr size_t size_class(size_t bytes) { return (bytes + 7) / 16; }
constexpr size_t bytes_of_class(size_t size_class) { return size_class * 16 + 8; }

FreeList free_lists[size_class(kLargestKeptBytes) + 1];

[[gnu::noinline]] void* allocate_block(size_t bytes) {
  for (;;) {
    if (void* block = std::malloc(bytes)) return block;
    const std::new_handler make_room = std::get_new_handler();
    if (make_room == nullptr) throw std::bad_alloc();
    make_room();
  }
}

}  // namespace

void* operator new(size_t bytes) {
  if (bytes > kLargestKeptBytes) return allocate_block(bytes);
  FreeList& list = free_lists[size_class(bytes)];
  if (!peep::vm::keeps_blocks || list.first == nullptr) return allocate_block(bytes_of_class(size_class(bytes)));
  FreeBlock* block = list.first;
  list = {block->next, list.length - 1};
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, size_t bytes) noexcept {
  if (!peep::vm::keeps_blocks || bytes > kLargestKeptBytes || block == nullptr) return std::free(block);
  FreeList& list = free_lists[size_class(bytes)];
  if (list.length == kMostKeptOfSize) return std::free(block);
  list = {new (block) FreeBlock{list.first}, list.length + 1};
}
#endif
