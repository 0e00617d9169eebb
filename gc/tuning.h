// The plain types with which a running heap is steered and mapped.
#pragma once

#include <cstdint>

#include "gc/ref.h"

namespace peep::gc {

// A percentage of 0 leaves that decision to the collector's own rules.
struct Tuning {
  uint32_t allowed_memory_percent = 0;  // How far the heap may outgrow the last full collection's live data.
  uint32_t collect_memory_percent = 0;  // The nursery's share of the heap.
  uint32_t overhead_percent_exit = 0;   // The share of time in collections that means out of memory.
  uint32_t lock_count = 0;              // Above 0, allocation grows the heap instead of collecting, while it can.
};

// In ascending order. gc/space.h has the picture.
struct Boundaries {
  Ref base;
  Ref first_young;
  Ref first_new;
  Ref top;
  Ref nursery_end;
  Ref capacity_end;
  Ref reserved_end;
};

}  // namespace peep::gc
