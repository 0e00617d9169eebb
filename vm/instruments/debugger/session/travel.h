// Moves what the debugger shows, while the VM itself stands at the present. Each of these serves the debugger
// meanwhile, and leaves things as they were if that suspends, turns round, changes its requests or goes.
#pragma once

#include "vm/instruments/debugger/stops/occurrence.h"

namespace peep::vm::debugger {

// To the last stop before the moment that is shown, which it reports. If the history has none, it says why, and reports
// a stop in place.
void travel_back();
// To the next stop, which it reports, or to the present.
void travel_forward();
// Leaves checkpoints near the moment that is shown, so that the first step back is as quick as the others. It blocks.
void prepare_to_travel();
// Only if the history has it. It reports nothing.
void travel_to(const Moment& moment);

}  // namespace peep::vm::debugger
