// A racy read of a reference still shows all that the object's final fields lead to (JLS 17.5).
#pragma once

#include "vm/instruments/races/shadow.h"

namespace peep::vm::races {

// For such a read, of a write at this time. Forgets the accesses behind the finals up to then.
void honour_finals(const Variable& variable, Time written);

}  // namespace peep::vm::races
