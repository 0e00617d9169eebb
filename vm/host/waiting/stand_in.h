// An OS thread that stands in for a Java thread, made when the first of two needs arises.
//
// It lends its identity. A library's code runs on the VM's OS thread, but with the stand-in's thread pointer. So
// thread-local variables, pthread_self, the owner of a recursive lock and the C++ runtime's record of exceptions are
// the Java thread's own, and their destructors run when it ends.
//
// It makes the calls that block and cannot be played out by polling, while other Java threads run.
//
// Only one of the two OS threads uses the identity at a time.
#pragma once

#include <pthread.h>

#include <functional>

#include "vm/runtime/host.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// The running thread's. Null if the system will start no more threads.
StandIn* own_stand_in();
// Gives the destructors of those that were dismissed a second to finish, before the process's own run.
void await_dismissed_stand_ins();

// Takes on a stand-in's identity for a scope, or the VM's own for null. No C++ exception may leave the scope.
class Identity {
 public:
  explicit Identity(StandIn* stand_in) : earlier_(host::assume_identity(stand_in)) {}
  ~Identity() { host::assume_identity(earlier_); }
  Identity(const Identity&) = delete;
  Identity& operator=(const Identity&) = delete;

  // Whether a library's code, or Java code that it has called, is running. Any OS thread may ask.
  static bool is_borrowed();
  static bool is_assumed(pthread_t identity);
  // How many Java threads have run a library's code, and not ended. Any OS thread may ask.
  static int borrowers();

 private:
  StandIn* earlier_;
};

// Has the running thread's stand-in do the work, and parks the thread until it is done. The work must touch nothing of
// the VM's. Where that cannot be arranged, the work is done in place. Either way errno is as the work left it.
void run_on_stand_in(const std::function<void()>& work);

template <class Call>
auto on_stand_in(Call call) {
  decltype(call()) result{};
  run_on_stand_in([&] { result = call(); });
  return result;
}

// A C function that blocks, as one that runs there.
template <auto kFunction>
struct OnStandIn;

template <class Result, class... Arguments, bool kIsNoexcept, Result (*kFunction)(Arguments...) noexcept(kIsNoexcept)>
struct OnStandIn<kFunction> {
  static Result call(Arguments... arguments) {
    return on_stand_in([&] { return kFunction(arguments...); });
  }
};

// Null unless it is that of a live Java thread.
Thread* thread_with_identity(pthread_t identity);
// Returns once its stand-in, if idle, has handled the signals that were sent to it.
void await_signal_handlers(const Thread& thread);
// Whether the thread id is a stand-in's, and that is making no call.
bool is_resting_stand_in(pid_t kernel_id);

// Sends a signal to the call that the thread's stand-in is making, if any. The thread may even have ended.
void signal_stand_in(const Thread* thread, int signal);

}  // namespace peep::vm
