// Real time by place. A look at a thread's stack stands for that thread's time until its next look, in this slice or a
// later one, so a thread that works in short bursts is not seen only where it blocks.
//
// The interpreter is handed its slice's branches and calls a few at a time, and a look is taken when it comes back for
// more. Long native calls are timed by themselves. The slice's length stays as it was.
#pragma once

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"

namespace peep::vm {

struct TimeSpent {
  uint64_t samples = 0;
  int64_t nanos = 0;
};
// A place's `via` is the innermost method here.
using TimeRows = Numbering<PlaceId, TimeSpent>;

// Calls nest.
void watch_time(bool watch);

// Charges the running thread's time so far.
void take_time_sample();

}  // namespace peep::vm
