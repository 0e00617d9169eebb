#include "tools/plumbing/interruptions.h"

#include <csignal>

namespace peep::tools {
namespace {

struct Interruption {};

volatile std::sig_atomic_t caught_signal = 0;

}  // namespace

void run_until_interrupted(const std::function<void()>& work) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    if (std::signal(signal, [](int number) { caught_signal = number; }) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  try {
    work();
  } catch (...) {
    // A child that has had the signal too can make the work fail first.
    if (caught_signal == 0) throw;
  }
  if (caught_signal == 0) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

void check_for_interruption() {
  if (caught_signal != 0) throw Interruption();
}

}  // namespace peep::tools
