#pragma once

#include "vm/instruments/races/accesses.h"

namespace peep::vm::races {

// Unless the user has waved it away, or its two lines have been reported.
void report_race(const Variable& variable, const Access& earlier, const Touch& touch);

// On standard error, once, unless someone listens for races.
void sum_up_races();

}  // namespace peep::vm::races
