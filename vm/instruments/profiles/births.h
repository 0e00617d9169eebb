// Where each object in the heap was made, for as long as that is recorded.
#pragma once

#include <cstdint>
#include <vector>

#include "gc/ref.h"

namespace peep::vm {

struct Birth {
  gc::Ref object;
  uint32_t row;  // of AllocationRows
};

// Those since the recording began. They are in the heap's own order, and slide down with it.
[[gnu::visibility("hidden")]] inline std::vector<Birth> births;
[[gnu::visibility("hidden")]] inline bool are_births_recorded = false;

// Calls nest.
void record_births(bool record);

// Fills in the rows' `live`. Once the shutdown hooks have begun it keeps what was live before them.
void count_live_objects();
// For the profile. Comes before the first allocation.
void watch_survival();

}  // namespace peep::vm
