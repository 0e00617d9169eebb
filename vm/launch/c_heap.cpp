#include "vm/launch/c_heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>

namespace peep::vm {
namespace {

std::byte* first_end = nullptr;

std::byte* end_of_c_heap() { return static_cast<std::byte*>(sbrk(0)); }

}  // namespace

void grow_c_heap_in_large_steps() {
  constexpr int kStepBytes = 8 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, kStepBytes);
  first_end = end_of_c_heap();
}

void back_c_heap_with_huge_pages() {
  if (first_end != nullptr) madvise(first_end, end_of_c_heap() - first_end, MADV_HUGEPAGE);
}

}  // namespace peep::vm
