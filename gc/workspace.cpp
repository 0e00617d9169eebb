#include "gc/workspace.h"

namespace peep::gc {

Workspace::Workspace(Range heap)
    : live(heap.end),
      starts(heap.end),
      mark_stack(Mapping::anywhere(bytes_between(heap.begin, heap.end) / kObjectAlignment * sizeof(Ref))) {}

void Workspace::reset(Range collected) {
  live.clear(collected.begin, collected.end);
  roots.clear();
  old_slots.clear();
  discovered.clear();
  pending.clear();
}

void Workspace::trim_mark_stack() { mark_stack.release_from(Mapping::kGranule); }

void Workspace::shrink_to(Ref heap_end) {
  live.shrink_to(heap_end);
  starts.shrink_to(heap_end);
  remainders.shrink_to_fit();
  roots.shrink_to_fit();
  old_slots.shrink_to_fit();
  discovered.shrink_to_fit();
  pending.shrink_to_fit();
}

}  // namespace peep::gc
