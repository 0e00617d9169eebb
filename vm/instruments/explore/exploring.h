// Exploration: the VM under `peep explore`, or under `peep run --schedule`. It steers the scheduler, and puts a switch
// point (points.h) before each operation that threads can race on.
//
// A run is a function of its seed and its schedule. Nothing here may depend on real time, on what the C heap's
// addresses are, or on whether the run is being searched for, followed, told or profiled.
#pragma once

namespace peep::vm::races {
class Observer;
}

namespace peep::vm::explore {

// Reads the options, and takes over if they ask for it. Returns whether they do. Throws std::runtime_error if they are
// wrong.
bool configure();

// For a fork that will run code of its own. There are no more switch points, and nothing is a failure.
void stand_down();

// Null unless reads may be stale.
races::Observer* observer_of_accesses();

}  // namespace peep::vm::explore
