// The blocks of Unsafe.allocateMemory that were asked for while someone was watching.
#pragma once

#include "vm/instruments/profiles/allocations.h"

namespace peep::vm {

using OffHeapRows = Numbering<PlaceId, Volume>;

void watch_off_heap(bool watch);

}  // namespace peep::vm
