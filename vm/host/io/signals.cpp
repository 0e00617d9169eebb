#include "vm/host/io/signals.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <deque>
#include <utility>

#include "stats/plumbing/blocked_signals.h"
#include "vm/host/waiting/poller.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/known.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/options.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

constinit KnownMethod dispatch_in_java{"jdk/internal/misc/Signal", "dispatch"};

std::array<int, 2> pipe_ends = {-1, -1};
std::array<int, NSIG> times_handled;
std::deque<int32_t> undelivered;
Thread* idle_dispatcher = nullptr;

void open_pipe() {
  if (pipe_ends[0] < 0 && pipe2(pipe_ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    fatal(std::string("cannot open a pipe for signals: ") + std::strerror(errno));
  }
}

// A dump is made from here, so that asking for one does not change the schedule.
void take_signals() {
  uint8_t signal = 0;
  while (read(pipe_ends[0], &signal, 1) == 1) {
    if (signal == SIGQUIT) {
      events::thread_dump_wanted();
    } else {
      events::outside_influence("signals");
      undelivered.push_back(signal);
      if (idle_dispatcher != nullptr) wake(*std::exchange(idle_dispatcher, nullptr));
    }
  }
}

void dispatch_signals() {
  for (;;) {
    while (undelivered.empty()) {
      idle_dispatcher = current_thread;
      block(Thread::State::awaiting_signal);
      give_way();
      idle_dispatcher = nullptr;
      take_exception();
    }
    const int32_t signal = undelivered.front();
    undelivered.pop_front();
    if (starts_shutdown(signal)) watchdog::note_delivery();
    if (!attempt([&] { call(*dispatch_in_java, signal); })) {
      std::fprintf(stderr, "peep: signal %d was lost to %s\n", signal, take_exception()->cls().java_name().c_str());
    }
  }
}

}  // namespace

void forward_signal(int signal) {
  const int saved = errno;
  const auto number = static_cast<uint8_t>(signal);
  [[maybe_unused]] const ssize_t written = write(pipe_ends[1], &number, 1);
  // The JDK's own handler is the first.
  if (starts_shutdown(signal)) watchdog::expect_exit(signal, times_handled[signal] > 1);
  errno = saved;
}

sighandler_t set_signal_handler(int signal, sighandler_t handler) {
  if (handler == forward_signal && signal > 0 && signal < NSIG) {
    open_pipe();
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

void renew_signal_pipe() {
  if (pipe_ends[0] < 0) return;
  for (int& end : pipe_ends) close(std::exchange(end, -1));
  open_pipe();
  watch_descriptor(pipe_ends[0], take_signals);
}

void start_signal_dispatcher() {
  if (!options().reduce_signals) set_signal_handler(SIGQUIT, forward_signal);
  // A mask is inherited, and HotSpot starts its subprocesses with SIGQUIT blocked.
  stats::mask_signals(SIG_UNBLOCK, {SIGQUIT});
  if (options().reduce_signals) return;
  stats::mask_signals(SIG_UNBLOCK, {SIGHUP, SIGINT, SIGTERM});
  watch_descriptor(pipe_ends[0], take_signals);
  start_service_thread("Signal Dispatcher", dispatch_signals);
}

}  // namespace peep::vm
