// Finds the contested sites: those that touch what another thread touches, when one of the two writes and they hold no
// monitor in common. Switching anywhere else seldom changes what a program does.
#pragma once

#include <vector>

#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/run.h"

namespace peep::vm::explore {

void survey_step(Runner& runner, const Point& point, Site& site, uintptr_t address);

// For when objects move.
void forget_surveyed_addresses();

std::vector<stats::SiteSighting> sightings();

}  // namespace peep::vm::explore
