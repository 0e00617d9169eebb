// Chooses the heap's bounds from the flags, the machine and the process's limits.
#pragma once

#include "vm/runtime/process/options.h"

namespace peep::vm {

// Fills in what -Xmx and -Xms left open in `options.heap`. Throws std::runtime_error if the heap cannot fit.
void choose_heap_size(Options& options);

}  // namespace peep::vm
