// Real time by place. A sample weighs as much as the time since the last one.
//
// The interpreter is handed its slice's branches and calls a few at a time, and a sample is taken when it comes back
// for more, when the slice ends, and after each long native call. The slice's length stays as it was.
#pragma once

#include "vm/profile/numbering.h"
#include "vm/profile/places.h"

namespace peep::vm {

struct TimeSpent {
  uint64_t samples = 0;
  int64_t nanos = 0;
};
// A place's `via` is the innermost method here.
using TimeRows = Numbering<PlaceId, TimeSpent>;

// Calls nest.
void watch_time(bool watch);

// A slice begins. What has passed since the last sample was no thread's time.
void resume_timing();
// The interpreter's allowance is spent. Returns true if the slice has more, which is now in the allowance.
bool continue_sampled_slice();
// A throw has spent the last call, and unlike a call will not be charged again.
void continue_after_throw();
// The slice is to end at its next call, whatever is left of it.
void forfeit_withheld_calls();
void take_time_sample();
void note_native_call(int64_t start_nanos);

}  // namespace peep::vm
