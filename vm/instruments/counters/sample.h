#pragma once

#include "stats/counters/counters.h"

namespace peep::vm {

// The one place where all of the VM's counts become a sample.
stats::Sample take_sample();

}  // namespace peep::vm
