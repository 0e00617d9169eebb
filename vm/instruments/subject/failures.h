// What the explorer and the runner of tests say of a failure, for a debugger to stop at.
#pragma once

#include <string>

#include "vm/runtime/process/event.h"

namespace peep::vm {

struct Object;

// The run, or the test that it is for, has failed with this exception, or for null with a data race.
inline constinit Event<Object*> failure_found;
// It has failed in any way, and has no more to say. A listener may collect.
inline constinit Event<> failure_settled;

// The same in any run for an exception of that class with that stack trace. Empty if it has none.
std::string fingerprint_of(Object* exception);

}  // namespace peep::vm
