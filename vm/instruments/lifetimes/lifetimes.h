// --profile lifetimes: what becomes of the objects in each row of the allocation profile.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/instruments/profiles/allocations.h"

namespace peep::vm::lifetimes {

struct LifeCounts {
  uint64_t died = 0;
  unsigned __int128 age_bytes = 0;  // of all those
  uint64_t promoted_bytes = 0;
  uint64_t peak_bytes = 0;
  Volume unread, local;
  uint64_t jit_bytes = 0;
};

// If the profile is on. Comes before the first allocation and translation. Throws std::runtime_error.
void start();

// By row. It changes nothing that the program or a later call could see.
std::vector<LifeCounts> counts_so_far();

}  // namespace peep::vm::lifetimes
