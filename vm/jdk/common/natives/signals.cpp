// jdk.internal.misc.Signal.
#include "vm/host/io/signals.h"

#include <jni.h>

#include <cstring>
#include <string_view>

#include "vm/host/jni/boundary.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

// Signal's numbers for handlers. Any other is the address of a C function.
constexpr intptr_t kRefused = -1, kIgnored = 1, kHandledInJava = 2;

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

PEEP_EXPORT jint JVM_FindSignal(const char* text) {
  std::string_view name = text;
  if (name.starts_with("SIG")) name.remove_prefix(3);
  if (name == "IO") return SIGIO;
  if (name == "IOT") return SIGIOT;
  if (name == "CLD") return SIGCLD;
  for (int signal = 1; signal < NSIG; ++signal) {
    const char* known = sigabbrev_np(signal);
    if (known != nullptr && name == known) return signal;
  }
  return -1;
}

// Returns the earlier handler.
PEEP_EXPORT intptr_t JVM_RegisterSignal(jint signal, intptr_t handler) {
  const bool is_fault = signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE;
  if (is_fault || signal == SIGQUIT) return kRefused;
  if (starts_shutdown(signal)) {
    if (options().reduce_signals) return kRefused;
    if (is_ignored(signal)) return kIgnored;  // as under nohup
  }
  const sighandler_t earlier =
      set_signal_handler(signal, handler == kHandledInJava ? forward_signal : reinterpret_cast<sighandler_t>(handler));
  return earlier == forward_signal ? kHandledInJava : reinterpret_cast<intptr_t>(earlier);
}

PEEP_EXPORT jboolean JVM_RaiseSignal(jint signal) {
  if (options().reduce_signals && (starts_shutdown(signal) || signal == SIGQUIT)) return JNI_FALSE;
  if (starts_shutdown(signal) && is_ignored(signal)) return JNI_FALSE;
  return std::raise(signal) == 0;
}

}  // namespace peep::vm
