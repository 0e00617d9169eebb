#include "vm/instruments/heap/walk/long_walk.h"

#include <algorithm>

#include "stats/control/control_socket.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {

void long_walk(const char* stage, gc::Range range, const std::function<void(Object*)>& visit) {
  const NoAllocation no_allocation;
  if (range.begin >= range.end) return;
  stats::Progress progress(stage, gc::bytes_between(range.begin, range.end) / gc::kObjectAlignment);
  for (Ref at = gc::ref_of(object_covering(range.begin)); at < range.end;) {
    const Ref next = gc::advance(at, shaped_size(object_at(at)));
    visit(object_at(at));
    progress.advance(gc::bytes_between(std::max(at, range.begin), std::min(next, range.end)) / gc::kObjectAlignment);
    at = next;
  }
}

gc::Range whole_heap() {
  const gc::Boundaries heap = heap_boundaries();
  return {heap.base, heap.top};
}

}  // namespace peep::vm
