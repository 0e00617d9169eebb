// Signals from outside. A handler only posts the signal's number to a mailbox; the rest happens between time slices.
#pragma once

#include <csignal>

namespace peep::vm {

inline bool starts_shutdown(int signal) { return signal == SIGHUP || signal == SIGINT || signal == SIGTERM; }

// Keeps SIGQUIT pending, on this OS thread and those that it starts, until there are threads to dump.
void hold_early_signals();

// Makes a write to a closed pipe or socket, or past the file size limit, fail instead of ending the process.
void survive_broken_pipes();

// Starts the thread that calls jdk.internal.misc.Signal.dispatch, and makes SIGQUIT print a thread dump.
void start_signal_dispatcher();

// The handler that passes a signal on to that thread.
void forward_signal(int signal);

// Returns the earlier handler, or SIG_ERR.
sighandler_t set_signal_handler(int signal, sighandler_t handler);

}  // namespace peep::vm
