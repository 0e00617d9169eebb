#include "vm/host/waiting/worker.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "stats/plumbing/blocked_signals.h"

namespace peep::vm {

std::unique_ptr<Worker> Worker::start() {
  constexpr size_t kStackBytes = size_t{1} << 20;
  std::optional<CStack> stack = CStack::map(kStackBytes);
  if (!stack) return nullptr;
  std::unique_ptr<Worker> worker(new Worker(std::move(*stack)));
  const std::span<std::byte> memory = worker->stack_.memory().subspan(CStack::kGuardBytes);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, memory.data(), memory.size());
  const int error = pthread_create(&worker->id_, &attributes, serve, worker.get());
  pthread_attr_destroy(&attributes);
  if (error != 0) return nullptr;
  worker->await_rest(nullptr);
  return worker;
}

void Worker::begin(const std::function<void()>& work, const Mailbox* when_done) {
  work_ = &work;
  when_done_ = when_done;
  enter(State::busy);
}

bool Worker::await_rest(const timespec* deadline) {
  while (is_busy() && sleep_in(State::busy, deadline)) {
  }
  return !is_busy();
}

void* Worker::serve(void* argument) {
  Worker& self = *static_cast<Worker*>(argument);
  self.kernel_id_ = gettid();
  stats::mask_signals(SIG_UNBLOCK, {SIGRTMAX - 2});  // with which the JDK ends a call
  for (const Mailbox* when_done = nullptr;; when_done = self.when_done_) {
    self.enter(State::idle);
    if (when_done != nullptr) when_done->ring();
    while (self.state_ == State::idle) self.sleep_in(State::idle, nullptr);
    if (self.state_ == State::dismissed) return nullptr;
    (*self.work_)();
  }
}

void Worker::enter(State state) {
  state_ = state;
  syscall(SYS_futex, &state_, FUTEX_WAKE_PRIVATE, 1);
}

bool Worker::sleep_in(State state, const timespec* deadline) {
  return syscall(SYS_futex, &state_, FUTEX_WAIT_BITSET_PRIVATE, state, deadline, nullptr, FUTEX_BITSET_MATCH_ANY) ==
             0 ||
         errno != ETIMEDOUT;
}

}  // namespace peep::vm
