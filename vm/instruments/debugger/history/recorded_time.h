// Records the real clocks of a run that has no seed, and how long any run has slept.
//
// Those who watch the VM read its clocks too, and do not in a copy. So a reading cannot go by its number. The clocks
// stand still between **beats**, which come at the same points in every copy, and it goes by its beat.
#pragma once

namespace peep::vm::debugger {

void record_time();
void let_clocks_move();

}  // namespace peep::vm::debugger
