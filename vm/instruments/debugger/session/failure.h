// Has the debugger stop at the failure, if the explorer or a test's runner finds one.
//
// By the time that an exception proves to be a failure, its frames are gone, and the debugger is taken back to its
// first throw. A test's clean-up may end the history before that, so `peep test` says in advance what to look out for.
#pragma once

#include "vm/instruments/debugger/stops/occurrence.h"

namespace peep::vm::debugger {

void watch_for_failure();

// For each throw, once the debugger's own requests have had their turn.
void note_throw(const Occurrence& occurrence);

// For the occurrence of that kind, at which the VM stands.
void stop_at_failure();

}  // namespace peep::vm::debugger
