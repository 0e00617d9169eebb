// The **scratch copy** is a fork of the moment that the debugger shows, for all that allocates or runs Java code. It
// lasts until the debugger goes on, so one evaluation can use what another has returned.
#pragma once

#include <cstdint>

#include "vm/instruments/debugger/stops/occurrence.h"

namespace peep::vm::debugger {

// In a new replica. With no occurrence the VM was running.
void become_scratch(uint64_t generation, const Occurrence* occurrence);

}  // namespace peep::vm::debugger
