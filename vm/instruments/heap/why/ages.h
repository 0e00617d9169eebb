// How old an object is. Address order is allocation order, so it is enough to follow where each collection's
// survivors end: nothing is kept per object.
#pragma once

#include <cstdint>

#include "gc/ref.h"

namespace peep::vm {

struct Age {
  // Collections survived. The two are equal unless the object is very old.
  uint64_t least_collections, most_collections;
  // Real time: since the collection after its allocation, and since the one before.
  int64_t least_nanos, most_nanos;
};

Age age_of(gc::Ref object);

// Comes before the first collection.
void watch_ages();

}  // namespace peep::vm
