#pragma once

#include "stats/schedules/exploration.h"

namespace peep::vm::explore {

// Ends the process with a deadlock or the step limit, unless an uncaught exception has already failed the run.
[[noreturn]] void fail(stats::Ending ending);

// Of threads, and of the program.
void watch_endings();

}  // namespace peep::vm::explore
