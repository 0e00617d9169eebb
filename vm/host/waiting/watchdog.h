// An OS thread that looks on when native code, or a write that nobody reads, could keep the VM from its scheduler.
// It sleeps until a library is loaded or a signal asks the process to end.
#pragma once

#include "vm/runtime/process/pulse.h"

namespace peep::vm::watchdog {

void start();

// From now on it says so, once, if a library's code holds up the other threads for long.
void watch_foreign_code();

// For a signal handler. From now on it ends the process, as the signal would have, if the VM is stuck. It is patient
// while it could spoil the program's own work: its own handler for the signal, or its shutdown hooks.
void expect_exit(int signal, bool has_own_handler);
// Java code has the signal. A program with its own handler may now carry on.
void note_delivery();

enum class Phase { program, shutdown_hooks, last_output };
void enter(Phase phase);

bool is_exit_expected();

}  // namespace peep::vm::watchdog
