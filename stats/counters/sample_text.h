#pragma once

#include <string>
#include <string_view>

#include "stats/counters/counters.h"

namespace peep::stats {

class JsonWriter;

// A line with a name, a value and its unit.
std::string format_row(std::string_view name, int64_t value, Unit unit);

// A row per counter.
std::string format_table(const Sample& sample);

// A member for each counter.
void write_counter_members(JsonWriter& json, const Sample& sample);

}  // namespace peep::stats
