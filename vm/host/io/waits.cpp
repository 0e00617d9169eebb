#include "vm/host/io/waits.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "stats/plumbing/descriptor.h"
#include "vm/host/io/blocking_call.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/native_memory.h"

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
bool await_exit(pid_t child, int options) {
  const bool is_for_end_alone = (options & (WSTOPPED | WCONTINUED)) == 0;
  const stats::Descriptor process(is_for_end_alone ? static_cast<int>(syscall(SYS_pidfd_open, child, 0)) : -1);
  pollfd end{process.get(), POLLIN, 0};
  // The JDK's reaper would take any error for the child's exit code.
  while (!can_give_way()) find_native_memory();
  return process ? green::poll(&end, 1, -1) > 0 : pause_before_retry();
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
  const pollfd wanted{descriptor, POLLIN, 0};
  BlockingCall call(std::span(&wanted, 1));
  return await_events(call, timeout_millis, [&] { return ::epoll_wait(call.descriptor(), events, capacity, 0); });
}

pid_t waitpid(pid_t child, int* status, int options) {
  for (;;) {
    const pid_t result = ::waitpid(child, status, options | WNOHANG);
    if (result != 0 || (options & WNOHANG) != 0) return result;
    if (!await_exit(child, options)) return -1;
  }
}

int waitid(idtype_t kind, id_t child, siginfo_t* info, int options) {
  for (;;) {
    info->si_pid = 0;
    const int result = ::waitid(kind, child, info, options | WNOHANG);
    if (result != 0 || info->si_pid != 0 || (options & WNOHANG) != 0) return result;
    if (!await_exit(kind == P_PID ? static_cast<pid_t>(child) : -1, options)) return -1;
  }
}

int fcntl(int descriptor, int command, void* argument) {
  if (command != F_SETLKW && command != F_OFD_SETLKW) return ::fcntl(descriptor, command, argument);
  if (::fcntl(descriptor, command == F_SETLKW ? F_SETLK : F_OFD_SETLK, argument) == 0) return 0;
  // Only a real wait takes its place in the queue, and lets the kernel see a cycle.
  return on_stand_in([&] { return ::fcntl(descriptor, command, argument); });
}

int nanosleep(const timespec* duration, timespec* remaining) {
  if (duration->tv_sec < 0 || duration->tv_nsec < 0 || duration->tv_nsec >= kNanosPerSecond || !can_give_way()) {
    return ::nanosleep(duration, remaining);
  }
  const int64_t seconds = std::min(duration->tv_sec, kForever / kNanosPerSecond - 1);
  constexpr int64_t kTimerSlackNanos = 50'000;  // the kernel's. It keeps a seeded clock moving.
  const int64_t deadline = deadline_after(seconds * kNanosPerSecond + duration->tv_nsec + kTimerSlackNanos);
  BlockingCall call{std::span<const pollfd>()};
  while (call.wait(deadline)) {
    if (monotonic_nanos() >= deadline) return 0;
  }
  const int64_t left = std::max<int64_t>(0, deadline - monotonic_nanos());
  if (remaining != nullptr) *remaining = {left / kNanosPerSecond, left % kNanosPerSecond};
  return -1;
}

pthread_t pthread_self() { return reinterpret_cast<pthread_t>(current_thread); }

int pthread_kill(pthread_t thread, int signal) {
  BlockingCall::interrupt(reinterpret_cast<const Thread*>(thread));
  signal_stand_in(reinterpret_cast<const Thread*>(thread), signal);
  return 0;
}

}  // namespace peep::vm::green
