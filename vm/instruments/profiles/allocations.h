// Objects and bytes by place and class.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"
#include "vm/runtime/process/event.h"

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
// While they are watched: as events::allocated, with the number of the row.
[[gnu::visibility("hidden")]] inline constinit Event<Object*, size_t, uint32_t> allocated_in_row;

}  // namespace peep::vm
