// The elements that natives and intrinsics move, fill, compare or hash, by place: the part of the bytecodes profile
// for work that runs no bytecode.
#pragma once

#include <cstdint>

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"

namespace peep::vm {

using BulkRows = Numbering<Place, int64_t>;

// By all threads.
[[gnu::visibility("hidden")]] inline int64_t bulk_elements = 0;

// Comes before the first thread.
void watch_bulk_work();

}  // namespace peep::vm
