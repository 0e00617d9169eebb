// Stops the VM when the debugger says so, and lets it go on.
#pragma once

#include "vm/instruments/debugger/stops/occurrence.h"

namespace peep::vm::debugger {

// The VM's on_occurrence, while a debugger is attached. It may return in a checkpoint.
void follow_run(const Occurrence& occurrence);

// Has the debugger stop at the failure, if the explorer or a test's runner finds one.
void watch_for_failure();

}  // namespace peep::vm::debugger
