#include "vm/instruments/profiles/off_heap.h"

#include "vm/instruments/profiles/focus.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

void count_block(events::OffHeap kind, uintptr_t /*address*/, size_t bytes) {
  if (kind == events::OffHeap::unsafe && is_area_in_focus("off-heap"))
    lasting<OffHeapRows>()[current_place()].add(bytes);
}

}  // namespace

void watch_off_heap(bool watch) { events::allocated_off_heap.listen(count_block, watch); }

}  // namespace peep::vm
