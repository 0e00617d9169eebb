// --perf-events. Without the option each of these does nothing.
#pragma once

#include <span>
#include <string>

#include "stats/perf/perf_event.h"

namespace peep::vm {

// Starts the first mutator phase. Throws std::runtime_error if the list is malformed.
void start_perf_phases();

// At the start and at the end of each collection.
void end_perf_phase();

// Ends the last phase, prints the table, and returns the report's member, preceded by a comma.
std::string finish_perf_phases();

std::span<const stats::PerfEvent> phase_events();

}  // namespace peep::vm
