// --why, which answers before the shutdown hooks can release anything.
#pragma once

#include "stats/plumbing/json_writer.h"

namespace peep::vm {

// Comes before the first allocation.
void prepare_answers_at_exit();

// The report's member "why", if there are any.
void write_answers_at_exit(stats::JsonWriter& report);

}  // namespace peep::vm
