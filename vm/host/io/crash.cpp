#include "vm/host/io/crash.h"

#include <execinfo.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "stats/plumbing/blocked_signals.h"
#include "vm/host/io/mapping_faults.h"
#include "vm/runtime/process/vm_process.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/stack.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

#ifdef NDEBUG
constexpr std::array kFaults = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
#else
constexpr std::array kFaults = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};  // as a failed assertion raises
#endif
constexpr unsigned kPatienceSeconds = 5;

std::array<struct sigaction, NSIG> earlier_actions;
alignas(16) std::array<std::byte, 256 << 10> handler_stack;  // the fault may be the end of the usual one

void say(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void print_c_stack() {
  std::array<void*, 32> frames;
  backtrace_symbols_fd(frames.data(), backtrace(frames.data(), frames.size()), STDERR_FILENO);
}

// What needs least goes first, since memory is in an unknown state. A second fault ends the process at once, and
// the alarm ends it if the report hangs on a lock.
void on_fault(int signal, siginfo_t* info, void* context) {
  const int last_error = errno;
  const bool is_bad_page = signal == SIGBUS && info->si_code == BUS_ADRERR && gettid() == vm_thread_id;
  if (is_bad_page && absorb_mapping_fault(info->si_addr, *static_cast<ucontext_t*>(context))) return;

  for (const int fault : kFaults) sigaction(fault, &earlier_actions[fault], nullptr);
  std::signal(SIGALRM, SIG_DFL);
  alarm(kPatienceSeconds);

  const bool was_sent = info->si_code <= 0;
  std::array<char, 80> line;
  const char* end = fmt::format_to(line.data(), "peep: crashed with SIG{} at address {}\n", sigabbrev_np(signal),
                                   was_sent ? nullptr : info->si_addr);
  say({line.data(), end});
  if (last_error == ENOMEM) say("peep: the last call that failed had no memory outside the Java heap\n");
  print_c_stack();
  if (gettid() == vm_thread_id && current_thread != nullptr) {
    say("Java stack, as last recorded:\n");
    say(format_stack(current_thread->stack));
  }

  // Returning repeats a real fault, so that a core dump or a sanitizer sees it as it was.
  alarm(0);
  if (was_sent) std::raise(signal);
}

}  // namespace

void report_crashes() {
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) != 0) {  // a sanitizer brings its own
    stack = {.ss_sp = handler_stack.data(), .ss_flags = 0, .ss_size = handler_stack.size()};
    sigaltstack(&stack, nullptr);
  }
  struct sigaction action {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int fault : kFaults) {
    sigaction(fault, &action, &earlier_actions[fault]);
    stats::mask_signals(SIG_UNBLOCK, {fault});
  }
}

}  // namespace peep::vm
