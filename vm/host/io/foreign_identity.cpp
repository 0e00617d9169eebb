// The calls that would show a borrowed identity for what it is (see vm/host/waiting/stand_in.h).
#include <fcntl.h>
#include <grp.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "vm/host/io/blocking_call.h"
#include "vm/host/io/foreign_code.h"
#include "vm/host/waiting/mailbox.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/runtime/process/vm_process.h"
#include "vm/runtime/threads/fiber.h"

namespace peep::vm {
namespace {

// glibc changes the ids of every thread but the caller by signalling it, and would wait for ever for this one.
template <auto kFunction>
struct AsVm;

template <class... Arguments, bool kIsNoexcept, int (*kFunction)(Arguments...) noexcept(kIsNoexcept)>
struct AsVm<kFunction> {
  static int call(Arguments... arguments) {
    if (!is_foreign_code_of_java_thread()) return kFunction(arguments...);
    int result = 0, error = 0;
    const auto change = [&]() __attribute__((noinline)) {
      result = kFunction(arguments...);
      error = errno;
    };
    {
      const Identity vm(nullptr);
      change();
    }
    if (result != 0) errno = error;
    return result;
  }
};

int foreign_getattr(pthread_t thread, pthread_attr_t* attributes) {
  const int error = pthread_getattr_np(thread, attributes);
  if (error != 0 || thread != pthread_self() || !is_foreign_code_of_java_thread()) return error;
  const std::span<std::byte> stack = Fiber::running().memory().subspan(CStack::kGuardBytes);
  return pthread_attr_setstack(attributes, stack.data(), stack.size());
}

// The kernel would hand such a mutex to an OS thread, and not to an identity. Priorities are ignored in any case.
int ignore_priority_protocol(pthread_mutexattr_t* /*attributes*/, int /*protocol*/) { return 0; }

// Any OS thread can send a signal, even from a handler. A note has the target, and whether the signal restarts calls.
constinit Mailbox sent_signals;

void interrupt_signalled_thread(Mailbox::Note sent) {
  const Thread* thread = thread_with_identity(sent.subject);
  if (thread == nullptr) return;
  await_signal_handlers(*thread);
  BlockingCall::interrupt(thread, sent.detail != 0);
}

// Java threads share the mask of the VM's thread, so a signal that one of them waits for must be pending there.
bool is_blocked_in_java_threads(pthread_t target, int signal) {
  sigset_t mask;
  return is_foreign_code_of_java_thread() && thread_with_identity(target) != nullptr &&
         pthread_sigmask(SIG_BLOCK, nullptr, &mask) == 0 && sigismember(&mask, signal) == 1;
}

// For a thread that is switched out, the handler runs on its stand-in.
int foreign_pthread_kill(pthread_t target, int signal) {
  if (Identity::is_assumed(target) || is_blocked_in_java_threads(target, signal)) {
    return tgkill(getpid(), vm_thread_id, signal) == 0 ? 0 : errno;
  }
  struct sigaction action {};
  const bool is_handled =
      sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN && action.sa_handler != SIG_DFL;
  const int error = pthread_kill(target, signal);
  if (error == 0 && is_handled) sent_signals.post({target, static_cast<uint64_t>(action.sa_flags & SA_RESTART)});
  return error;
}

}  // namespace

void add_identity_hooks(std::vector<Replacement>& hooks) {
  if (sent_signals.open()) sent_signals.deliver_to(interrupt_signalled_thread);
  hooks.insert(hooks.end(), {
                                {"setuid", AsVm<setuid>::call},
                                {"seteuid", AsVm<seteuid>::call},
                                {"setreuid", AsVm<setreuid>::call},
                                {"setresuid", AsVm<setresuid>::call},
                                {"setgid", AsVm<setgid>::call},
                                {"setegid", AsVm<setegid>::call},
                                {"setregid", AsVm<setregid>::call},
                                {"setresgid", AsVm<setresgid>::call},
                                {"setgroups", AsVm<setgroups>::call},
                                {"initgroups", AsVm<initgroups>::call},
                                {"pthread_getattr_np", foreign_getattr},
                                {"pthread_mutexattr_setprotocol", ignore_priority_protocol},
                                {"pthread_kill", foreign_pthread_kill},
                            });
}

}  // namespace peep::vm
