#include "vm/io/waits.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "vm/io/blocking_call.h"
#include "vm/threads/environment.h"

namespace peep::vm::green {
namespace {

// Repeats `count_ready` until it is not zero or the time is up. A negative timeout is none.
template <class CountReady>
int await_events(BlockingCall& call, int timeout_millis, CountReady count_ready) {
  int ready = count_ready();
  if (ready != 0 || timeout_millis == 0) return ready;
  const int64_t deadline = timeout_millis < 0 ? kForever : deadline_after(int64_t{timeout_millis} * 1'000'000);
  do {
    if (!call.wait(deadline)) return -1;
    ready = count_ready();
  } while (ready == 0 && (deadline == kForever || monotonic_nanos() < deadline));
  return ready;
}

// Waits for the child to end, or only for a moment where the kernel will not say when it has.
bool await_exit(pid_t child) {
  pollfd process{static_cast<int>(syscall(SYS_pidfd_open, child, 0)), POLLIN, 0};
  if (process.fd < 0) return pause_before_retry();
  const bool has_ended = green::poll(&process, 1, -1) > 0;
  ::close(process.fd);
  return has_ended;
}

}  // namespace

int poll(pollfd* descriptors, nfds_t count, int timeout_millis) {
  BlockingCall call(std::span(descriptors, count));
  return await_events(call, timeout_millis, [&] {
    const int ready = ::poll(call.descriptors().data(), count, 0);
    for (size_t index = 0; index < count; ++index) descriptors[index].revents = call.descriptors()[index].revents;
    return ready;
  });
}

int epoll_wait(int descriptor, epoll_event* events, int capacity, int timeout_millis) {
  BlockingCall call(descriptor, POLLIN);
  return await_events(call, timeout_millis, [&] { return ::epoll_wait(call.descriptor(), events, capacity, 0); });
}

pid_t waitpid(pid_t child, int* status, int options) {
  for (;;) {
    const pid_t result = ::waitpid(child, status, options | WNOHANG);
    if (result != 0 || (options & WNOHANG) != 0) return result;
    if (!await_exit(child)) return -1;
  }
}

int waitid(idtype_t kind, id_t child, siginfo_t* info, int options) {
  for (;;) {
    info->si_pid = 0;
    const int result = ::waitid(kind, child, info, options | WNOHANG);
    if (result != 0 || info->si_pid != 0 || (options & WNOHANG) != 0) return result;
    if (!await_exit(kind == P_PID ? static_cast<pid_t>(child) : -1)) return -1;
  }
}

int fcntl(int descriptor, int command, void* argument) {
  if (command != F_SETLKW) return ::fcntl(descriptor, command, argument);
  while (::fcntl(descriptor, F_SETLK, argument) != 0) {
    if ((errno != EAGAIN && errno != EACCES) || !pause_before_retry()) return -1;
  }
  return 0;
}

pthread_t pthread_self() { return reinterpret_cast<pthread_t>(current_thread); }

int pthread_kill(pthread_t thread, int /*signal*/) {
  BlockingCall::interrupt(reinterpret_cast<const Thread*>(thread));
  return 0;
}

}  // namespace peep::vm::green
