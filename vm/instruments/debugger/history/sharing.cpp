#include "vm/instruments/debugger/history/sharing.h"

#include <sys/mman.h>

#include <algorithm>

#include "vm/runtime/events.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm::debugger {
namespace {

constexpr uintptr_t kHugePage = 2 << 20;

uintptr_t next_huge_page(Ref place) {
  return (reinterpret_cast<uintptr_t>(gc::address_of(place)) + kHugePage - 1) & -kHugePage;
}

// Above the heap's top, zeros are as good as anything.
void advise_above_top(uintptr_t limit, int advice) {
  const gc::Boundaries heap = heap_boundaries();
  const uintptr_t begin = next_huge_page(heap.top);
  const uintptr_t end = std::min(limit, reinterpret_cast<uintptr_t>(gc::address_of(heap.capacity_end)) & -kHugePage);
  if (begin < end) madvise(reinterpret_cast<void*>(begin), end - begin, advice);
}

uintptr_t end_of_shared = 0;

void drop_shared_garbage(gc::Collection /*kind*/) {
  advise_above_top(end_of_shared, MADV_DONTNEED);
  events::collection_ended.listen(drop_shared_garbage, false);
}

}  // namespace

pid_t fork_sparing_nursery(pid_t (*fork)()) {
  advise_above_top(UINTPTR_MAX, MADV_WIPEONFORK);
  const pid_t child = fork();
  advise_above_top(UINTPTR_MAX, MADV_KEEPONFORK);
  end_of_shared = next_huge_page(heap_boundaries().top);
  events::collection_ended.listen(drop_shared_garbage);
  return child;
}

}  // namespace peep::vm::debugger
