#pragma once

#include <string>
#include <string_view>

#include "stats/counters.h"

namespace peep::stats {

// A line per counter: its name, its value and its unit.
std::string format_table(const Sample& sample);

// `"name": value` for each counter, joined by `separator`: the inside of a JSON object.
std::string format_json_members(const Sample& sample, std::string_view separator);

}  // namespace peep::stats
