#pragma once

#include "stats/schedules/exploration.h"
#include "vm/runtime/threads/actor.h"

namespace peep::vm::explore {

// Ends the process with a deadlock or the step limit, unless an uncaught exception has already failed the run.
[[noreturn]] void fail(stats::Ending ending);

// For one that has just blocked.
void fail_if_in_cycle(const Actor& actor);

// The test has failed with this. Returns only if someone is reading, for its runner to say why and exit.
void fail_test(Object* failure);
// Returns only in a process that was not forked.
void end_program(int status);

// The running actor's work has ended with this. The run ends once its handler has had its say.
void note_uncaught(Object* uncaught);
void note_handler_done();

// Of threads, and of the program.
void watch_endings();

}  // namespace peep::vm::explore
