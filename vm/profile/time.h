// Real time by place. A sample is taken where each time slice ends and after each long native call, and weighs as
// much as the time since the last one.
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

// What has passed since the last sample was no thread's time.
void resume_timing();
void take_time_sample();
void note_native_call(int64_t start_nanos);

}  // namespace peep::vm
