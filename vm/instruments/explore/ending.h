#pragma once

#include "stats/schedules/exploration.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm::explore {

// Ends the process with a deadlock or the step limit, unless an uncaught exception has already failed the run.
[[noreturn]] void fail(stats::Ending ending);

// The running actor's work has ended with this. The run ends once its handler has had its say.
void note_uncaught(Object* uncaught);
void note_handler_done();

// Of threads, and of the program.
void watch_endings();

}  // namespace peep::vm::explore
