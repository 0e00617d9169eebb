// One OS thread, which runs what the VM's thread hands it.
//
// While it is idle its thread-local memory is on loan (see stand_in.h), so it sleeps by a bare futex: the C library's
// own waits keep notes there. Its stack, which holds that memory, is ours and not the C library's, which would hand it
// to another thread after a fork.
#pragma once

#include <pthread.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "vm/host/waiting/mailbox.h"
#include "vm/runtime/process/c_stack.h"
#include "vm/runtime/process/vm_process.h"

namespace peep::vm {

class Worker {
 public:
  // Null if the system will start no more threads.
  static std::unique_ptr<Worker> start();

  pthread_t id() const { return id_; }
  pid_t kernel_id() const { return kernel_id_; }
  // False after a fork.
  bool survives() const { return process_ == vm_process_id; }
  bool is_busy() const { return state_ == State::busy; }

  // It posts to the mailbox, if any, when it has done.
  void begin(const std::function<void()>& work, const Mailbox* when_done);
  // Returns false if it is still busy at the deadline, which is by the real clock. Null is none.
  bool await_rest(const timespec* deadline);

  // It may be destroyed once it has left.
  void dismiss() { enter(State::dismissed); }
  bool has_left() const { return !survives() || pthread_tryjoin_np(id_, nullptr) == 0; }

 private:
  enum class State : uint32_t { busy, idle, dismissed };

  explicit Worker(CStack stack) : stack_(std::move(stack)) {}
  static void* serve(void* argument);
  void enter(State state);
  // Returns false at the deadline.
  bool sleep_in(State state, const timespec* deadline);

  CStack stack_;
  pthread_t id_{};
  pid_t kernel_id_ = 0;
  pid_t process_ = vm_process_id;
  std::atomic<State> state_ = State::busy;
  const std::function<void()>* work_ = nullptr;
  const Mailbox* when_done_ = nullptr;
};

}  // namespace peep::vm
