// Stops the VM when the debugger says so, and lets it go on.
#pragma once

#include "vm/instruments/debugger/stops/occurrence.h"

namespace peep::vm::debugger {

// The VM's on_occurrence, while a debugger is attached. It may return in a checkpoint.
void follow_run(const Occurrence& occurrence);

}  // namespace peep::vm::debugger
