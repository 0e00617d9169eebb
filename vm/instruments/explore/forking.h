#pragma once

#include <vector>

namespace peep::vm::explore {

// Serves `peep explore` on these sockets: see stats/schedules/exploration.h. Returns only in a forked child, whose
// order is then in `run`.
void fork_runs(const std::vector<int>& sockets);

// Has the tool hear of what a run does to files, in time to save them, and of its subprocesses.
void announce_outside_changes();

// Puts /dev/null in the place of a standard stream.
void silence(int descriptor);

}  // namespace peep::vm::explore
