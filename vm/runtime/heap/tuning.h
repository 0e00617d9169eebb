// Steering and mapping the heap from outside the program. Nothing here allocates on it or moves an object.
#pragma once

#include <cstddef>

#include "gc/tuning.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

const gc::Tuning& heap_tuning();
void tune_heap(const gc::Tuning& tuning);

// Shrinks the heap to its objects and the smallest nursery. Returns the bytes that went back to the system.
size_t trim_heap();

// Throws std::runtime_error that names the first fault.
void check_heap();

gc::Boundaries heap_boundaries();
// The position is between the heap's base and its top.
Object* object_covering(Ref position);

size_t initial_heap_bytes();
// What the last full collection left.
size_t live_heap_bytes();

}  // namespace peep::vm
