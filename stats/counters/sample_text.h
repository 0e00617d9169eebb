#pragma once

#include <string>
#include <string_view>

#include "stats/counters/counters.h"

namespace peep::stats {

// A line with a name, a value and its unit.
std::string format_row(std::string_view name, int64_t value, Unit unit);

// A row per counter.
std::string format_table(const Sample& sample);

// `"name": value` for each counter, joined by `separator`: the inside of a JSON object.
std::string format_json_members(const Sample& sample, std::string_view separator);

}  // namespace peep::stats
