#include "vm/instruments/heap/census/census.h"

#include <algorithm>

#include "vm/runtime/heap/heap.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {

Census::Census(gc::Range range) {
  const gc::Boundaries heap = heap_boundaries();
  const Ref begin = std::max(range.begin, heap.base);
  const Ref end = std::min(range.end, heap.top);
  long_walk("counting objects", {begin, end}, [&](Object* object) {
    const Ref start = gc::ref_of(object);
    const Ref next = gc::advance(start, shaped_size(object));
    count(object, gc::bytes_between(std::max(start, begin), std::min(next, end)));
  });
}

Census::Census(Object* first) {
  walk_heap(first, [&](Object* object) { count(object, shaped_size(object)); });
}

void Census::count(Object* object, uint64_t bytes) {
  ++objects_;
  Share& share = shares_[object->class_id];
  ++share.count;
  share.bytes += bytes;
  if (gc::ref_of(object) >= first_young_) ++share.young;
  if (shapes[object->class_id].is_array()) {
    share.elements += as_array(object)->length;
    share.longest = std::max(share.longest, as_array(object)->length);
  }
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
