// Objects and bytes by place and class.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"

namespace peep::vm {

struct Volume {
  uint64_t objects = 0;
  uint64_t bytes = 0;

  void add(size_t size) {
    ++objects;
    bytes += size;
  }
};

struct AllocationKey {
  PlaceId place;
  NameId cls;
  uint32_t is_listed;  // its area was in focus, so the live monitor's views and the trace show it
  bool operator==(const AllocationKey&) const = default;
};

struct AllocationCounts {
  Volume allocated;
  uint32_t number = 0;  // of the row
  Volume survived, live;
};

using AllocationRows = Numbering<AllocationKey, AllocationCounts>;

// Calls nest.
void watch_allocations(bool watch);
// For the profile, which also counts what survives. Comes before the first allocation.
void watch_lives();

// Collects, and so fills in the rows' `live`.
void count_live_objects();

}  // namespace peep::vm
