#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "stats/schedules/schedule.h"

namespace peep::tools::explore {

using Deviations = std::vector<stats::Deviation>;

// Runs the program with these deviations. If it fails as before, returns those of them that took effect.
using Trial = std::function<std::optional<Deviations>(const Deviations&)>;

// Finds fewer and earlier deviations that still fail, for as long as `may_go_on` allows.
Deviations shrink(Deviations failing, const Trial& trial, const std::function<bool()>& may_go_on);

}  // namespace peep::tools::explore
