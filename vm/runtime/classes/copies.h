// Optimised code holds copies of the methods that it has inlined. It is dropped once a copy is not what a call would
// run.
#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Frames leave what is optimised, and the next call translates afresh.
void drop_optimized_code(Body& body);
void drop_copies_of(const Body& body);

// For a class that has just been defined, and so has no instance yet. Keeps Method::is_overridden.
void note_overrides(const Class& cls);

}  // namespace peep::vm
