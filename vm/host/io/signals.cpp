#include "vm/host/io/signals.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "stats/plumbing/blocked_signals.h"
#include "vm/host/waiting/mailbox.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/service_queue.h"

namespace peep::vm {
namespace {

constinit Mailbox arrived_signals;
std::array<int, NSIG> times_handled;
ServiceQueue<int32_t> undelivered(Thread::State::awaiting_signal);

// A dump is made from here, so that asking for one does not change the schedule.
void take_signal(Mailbox::Note note) {
  if (note.subject == SIGQUIT) return events::thread_dump_wanted();
  events::outside_influence("signals");
  undelivered.post(static_cast<int32_t>(note.subject));
}

void dispatch_signals() {
  for (;;) {
    const int32_t signal = undelivered.take();
    if (starts_shutdown(signal)) watchdog::note_delivery();
    if (!attempt([&] { call(dispatch_signal, signal); })) {
      std::fprintf(stderr, "peep: signal %d was lost to %s\n", signal, take_exception()->cls().java_name().c_str());
    }
  }
}

}  // namespace

void forward_signal(int signal) {
  const int saved = errno;
  arrived_signals.post({static_cast<uint64_t>(signal)});
  // The JDK's own handler is the first.
  if (starts_shutdown(signal)) watchdog::expect_exit(signal, times_handled[signal] > 1);
  errno = saved;
}

sighandler_t set_signal_handler(int signal, sighandler_t handler) {
  if (handler == forward_signal && signal > 0 && signal < NSIG) {
    if (!arrived_signals.open()) fatal(std::string("cannot open a pipe for signals: ") + std::strerror(errno));
    ++times_handled[signal];
  }
  struct sigaction action {};
  struct sigaction earlier {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  return sigaction(signal, &action, &earlier) == 0 ? earlier.sa_handler : SIG_ERR;
}

void hold_early_signals() { stats::mask_signals(SIG_BLOCK, {SIGQUIT}); }

// Subprocesses would inherit SIG_IGN, and do not inherit a handler.
void survive_broken_pipes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) set_signal_handler(signal, [](int /*signal*/) {});
}

void start_signal_dispatcher() {
  if (!options().reduce_signals) set_signal_handler(SIGQUIT, forward_signal);
  // A mask is inherited, and HotSpot starts its subprocesses with SIGQUIT blocked.
  stats::mask_signals(SIG_UNBLOCK, {SIGQUIT});
  if (options().reduce_signals) return;
  stats::mask_signals(SIG_UNBLOCK, {SIGHUP, SIGINT, SIGTERM});
  arrived_signals.deliver_to(take_signal);
  start_service_thread(library::new_service_thread("Signal Dispatcher"), dispatch_signals);
}

}  // namespace peep::vm
