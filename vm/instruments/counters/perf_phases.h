// --perf-events. Without the option each of these does nothing.
#pragma once

#include <span>

#include "stats/perf/perf_event.h"
#include "stats/plumbing/json_writer.h"

namespace peep::vm {

// Starts the first mutator phase. Throws std::runtime_error if the list is malformed.
void start_perf_phases();

// At the start and at the end of each collection.
void end_perf_phase();

// Ends the last phase, prints the table, and adds the report's member.
void finish_perf_phases(stats::JsonWriter& report);

std::span<const stats::PerfEvent> phase_events();

}  // namespace peep::vm
