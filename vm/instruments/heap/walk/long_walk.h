// Heap walks for a request: the client is told how far they have got, and ends them by hanging up.
#pragma once

#include <functional>

#include "vm/runtime/objects/object.h"

namespace peep::vm {

// Visits the objects that overlap the range, oldest first. `stage` is a literal. Throws as stats::Progress does.
void long_walk(const char* stage, gc::Range range, const std::function<void(Object*)>& visit);

gc::Range whole_heap();

}  // namespace peep::vm
