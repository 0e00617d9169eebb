// The steps at which threads meet: two in a row on one variable, by different threads, of which one writes. The first
// is known only by the second, so one run outlines the story and the next tells it.
#pragma once

#include <vector>

#include "vm/instruments/explore/points.h"

namespace peep::vm::explore {

void begin_outline();
// One before which the thread is switched out counts when it goes on.
void outline_step(const Point& point, bool is_switched_out);

// The numbers of those steps, ascending. Of a long turn there are only the first and the last few.
std::vector<uint64_t> highlights();

}  // namespace peep::vm::explore
