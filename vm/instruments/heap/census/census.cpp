#include "vm/instruments/heap/census/census.h"

#include "vm/instruments/requests/long_walk.h"
#include "vm/runtime/classes/shape.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm {

Census::Census(gc::Range range) {
  const gc::Boundaries heap = heap_boundaries();
  const Ref begin = std::max(range.begin, heap.base);
  const Ref end = std::min(range.end, heap.top);
  long_walk("counting objects", {begin, end}, [&](Object* object) {
    const Ref start = gc::ref_of(object);
    const Ref next = gc::advance(start, shaped_size(object));
    Share& share = shares_[object->class_id];
    ++share.count;
    share.bytes += gc::bytes_between(std::max(start, begin), std::min(next, end));
    if (start >= heap.first_young) ++share.young;
    if (shapes[object->class_id].is_array()) {
      share.elements += as_array(object)->length;
      share.longest = std::max(share.longest, as_array(object)->length);
    }
  });
}

std::vector<Ranked> Census::ranking() const {
  std::vector<Ranked> found;
  for (uint32_t id = 0; id < shares_.size(); ++id) {
    if (shares_[id].count != 0) found.push_back({shares_[id].bytes, id});
  }
  sort_by_weight(found);
  return found;
}

}  // namespace peep::vm
