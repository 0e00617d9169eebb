// The calls in which foreign code waits for a descriptor, for time to pass or for an OS thread.
#include <netdb.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "vm/host/io/descriptors.h"
#include "vm/host/io/foreign_code.h"
#include "vm/host/io/transfers.h"
#include "vm/host/io/waits.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/scheduler.h"

// What _FORTIFY_SOURCE makes of three calls. Each ends the process if the buffer is too small.
extern "C" {
ssize_t __read_chk(int descriptor, void* buffer, size_t size, size_t capacity);
ssize_t __recv_chk(int descriptor, void* buffer, size_t size, size_t capacity, int flags);
int __poll_chk(pollfd* descriptors, nfds_t count, int timeout, size_t capacity);
}

namespace peep::vm {
namespace {

// Calls the green version where the thread may park, and the real one elsewhere.
template <auto kGreen, auto kReal>
struct Either;

template <class Result, class... Arguments, Result (*kGreen)(Arguments...), auto kReal>
struct Either<kGreen, kReal> {
  static Result call(Arguments... arguments) { return may_park() ? kGreen(arguments...) : kReal(arguments...); }
};

int real_epoll_pwait2(int descriptor, epoll_event* events, int capacity, const timespec* timeout,
                      const sigset_t* mask) {
  return static_cast<int>(syscall(SYS_epoll_pwait2, descriptor, events, capacity, timeout, mask, NSIG / CHAR_BIT));
}

int green_epoll_pwait2(int descriptor, epoll_event* events, int capacity, const timespec* timeout,
                       const sigset_t* mask) {
  constexpr int64_t kLongestSeconds = INT_MAX / 1000 - 1;
  if (mask != nullptr) return OnStandIn<real_epoll_pwait2>::call(descriptor, events, capacity, timeout, mask);
  const int64_t millis =
      timeout == nullptr ? -1
                         : std::min(timeout->tv_sec, kLongestSeconds) * 1000 + (timeout->tv_nsec + 999'999) / 1'000'000;
  return green::epoll_wait(descriptor, events, capacity, static_cast<int>(millis));
}

int green_eventfd_read(int descriptor, eventfd_t* value) {
  return green::read(descriptor, value, sizeof *value) == sizeof *value ? 0 : -1;
}

int green_usleep(useconds_t micros) {
  const timespec duration{micros / 1'000'000, micros % 1'000'000 * 1000L};
  return green::nanosleep(&duration, nullptr);
}

unsigned green_sleep(unsigned seconds) {
  timespec duration{seconds, 0};
  return green::nanosleep(&duration, &duration) == 0 ? 0 : duration.tv_sec;
}

int green_sched_yield() {
  if (!can_give_way()) return sched_yield();
  // A seeded clock moves with Java's work, and a loop around this call does none.
  constexpr int64_t kYieldNanos = 1000;
  skip_time(kYieldNanos);
  yield();
  give_way();
  return 0;
}

ssize_t checked_read(int descriptor, void* buffer, size_t size, size_t capacity) {
  return size <= capacity ? green::read(descriptor, buffer, size) : __read_chk(descriptor, buffer, size, capacity);
}

ssize_t checked_recv(int descriptor, void* buffer, size_t size, size_t capacity, int flags) {
  return size <= capacity ? green::recv(descriptor, buffer, size, flags)
                          : __recv_chk(descriptor, buffer, size, capacity, flags);
}

int checked_poll(pollfd* descriptors, nfds_t count, int timeout, size_t capacity) {
  return count <= capacity / sizeof(pollfd) ? green::poll(descriptors, count, timeout)
                                            : __poll_chk(descriptors, count, timeout, capacity);
}

}  // namespace

void add_wait_hooks(std::vector<Replacement>& hooks) {
#define PEEP_REDIRECT(name, version) hooks.emplace_back(#name, Either<version, ::name>::call)
#define PEEP_GREEN(name) PEEP_REDIRECT(name, green::name)
#define PEEP_ON_STAND_IN(name) PEEP_REDIRECT(name, OnStandIn<::name>::call)
  PEEP_GREEN(read);
  PEEP_GREEN(readv);
  PEEP_GREEN(recv);
  PEEP_GREEN(recvfrom);
  PEEP_GREEN(recvmsg);
  PEEP_GREEN(write);
  PEEP_GREEN(writev);
  PEEP_GREEN(send);
  PEEP_GREEN(sendto);
  PEEP_GREEN(sendmsg);
  PEEP_GREEN(accept);
  PEEP_GREEN(accept4);
  PEEP_GREEN(connect);
  PEEP_GREEN(open);
  PEEP_GREEN(close);
  PEEP_GREEN(dup2);
  PEEP_GREEN(poll);
  PEEP_GREEN(epoll_wait);
  PEEP_GREEN(waitpid);
  PEEP_GREEN(fcntl);
  PEEP_GREEN(nanosleep);
  PEEP_REDIRECT(open64, green::open);
  PEEP_REDIRECT(fcntl64, green::fcntl);
  PEEP_REDIRECT(eventfd_read, green_eventfd_read);
  PEEP_REDIRECT(usleep, green_usleep);
  PEEP_REDIRECT(sleep, green_sleep);
  PEEP_REDIRECT(sched_yield, green_sched_yield);
  PEEP_REDIRECT(__read_chk, checked_read);
  PEEP_REDIRECT(__recv_chk, checked_recv);
  PEEP_REDIRECT(__poll_chk, checked_poll);
  hooks.emplace_back("epoll_pwait2", Either<green_epoll_pwait2, real_epoll_pwait2>::call);

  PEEP_ON_STAND_IN(select);
  PEEP_ON_STAND_IN(pselect);
  PEEP_ON_STAND_IN(ppoll);
  PEEP_ON_STAND_IN(epoll_pwait);
  PEEP_ON_STAND_IN(flock);
  PEEP_ON_STAND_IN(clock_nanosleep);
  PEEP_ON_STAND_IN(getaddrinfo);
  PEEP_ON_STAND_IN(pthread_join);
  PEEP_ON_STAND_IN(pthread_barrier_wait);
  PEEP_ON_STAND_IN(sem_timedwait);
  PEEP_ON_STAND_IN(sem_clockwait);
#undef PEEP_ON_STAND_IN
#undef PEEP_GREEN
#undef PEEP_REDIRECT
}

}  // namespace peep::vm
