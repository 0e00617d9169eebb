// What --perf-events prints and reports.
#pragma once

#include <span>
#include <string>

#include "stats/perf/phase_counter.h"

namespace peep::stats {

class JsonWriter;

struct PhaseResult {
  std::string name;
  PhaseCounter counter;
  std::string problem{};  // Why the event is unavailable, if it is.
  bool is_narrowed_to_user_mode = false;
};

// A column for each event, then a line for whatever needs explaining.
std::string format_phase_table(std::span<const PhaseResult> events);

// A member for each event.
void write_phase_members(JsonWriter& json, std::span<const PhaseResult> events);

}  // namespace peep::stats
