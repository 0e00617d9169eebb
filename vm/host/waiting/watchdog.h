// An OS thread that looks on when native code, or a write that nobody reads, could keep the VM from its scheduler.
// It sleeps until a library is loaded or a signal asks the process to end.
#pragma once

#include <atomic>
#include <cstdint>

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

// What the VM shows of itself.
inline std::atomic<uint32_t> pulse = 0;
inline std::atomic<bool> is_idle = false;
inline void beat() { pulse.store(pulse.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }

// A native call counts for nothing in a time slice, so a loop of slow ones could put off the shutdown for minutes.
// The watchdog then urges the VM to end the slice and look at its signals.
inline std::atomic<bool> is_urging = false;
inline bool take_urging() { return is_urging && is_urging.exchange(false); }

}  // namespace peep::vm::watchdog
