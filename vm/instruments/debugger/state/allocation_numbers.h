// An object's number says how much had been allocated before it. So it stays the same when the object moves, is the
// same in every copy of the run, and costs an allocation nothing.
#pragma once

#include <cstdint>

#include "vm/runtime/objects/object.h"

namespace peep::vm::debugger {

// Comes before the first collection.
void follow_allocation_numbers();

// From 1.
uint64_t allocation_number_of(const Object& object);
uint64_t next_allocation_number();
// Null if it has been collected, is yet to be made, or never was.
Object* object_numbered(uint64_t number);

}  // namespace peep::vm::debugger
