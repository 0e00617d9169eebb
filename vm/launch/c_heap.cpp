#include "vm/launch/c_heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>

#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

std::byte* advised_end = nullptr;

std::byte* end_of_c_heap() { return static_cast<std::byte*>(sbrk(0)); }

void advise_new_part() {
  std::byte* const end = end_of_c_heap();
  if (end > advised_end) madvise(advised_end, end - advised_end, MADV_HUGEPAGE);
  advised_end = end;
}

}  // namespace

void grow_c_heap_in_large_steps() {
  constexpr int kStepBytes = 8 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, kStepBytes);
  advised_end = end_of_c_heap();
}

void back_c_heap_with_huge_pages() {
  if (advised_end == nullptr) return;
  advise_new_part();
  events::progress.listen(advise_new_part);
}

}  // namespace peep::vm
