#include "vm/io/foreign_waits.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "vm/io/vm_process.h"
#include "vm/io/waits.h"

namespace peep::vm {

thread_local constinit int foreign_holds = 0;

namespace {

// The id is asked for each time, because a forked child inherits thread-local variables.
bool can_park() { return foreign_holds == 0 && gettid() == vm_thread_id; }

int foreign_poll(pollfd* descriptors, nfds_t count, int timeout_millis) {
  return (can_park() ? green::poll : ::poll)(descriptors, count, timeout_millis);
}

int foreign_epoll_wait(int descriptor, epoll_event* events, int capacity, int timeout_millis) {
  return (can_park() ? green::epoll_wait : ::epoll_wait)(descriptor, events, capacity, timeout_millis);
}

int foreign_epoll_pwait2(int descriptor, epoll_event* events, int capacity, const timespec* timeout,
                         const sigset_t* mask) {
  constexpr int64_t kLongestSeconds = INT_MAX / 1000 - 1;
  if (mask != nullptr || !can_park()) {
    return static_cast<int>(syscall(SYS_epoll_pwait2, descriptor, events, capacity, timeout, mask, NSIG / CHAR_BIT));
  }
  const int64_t millis =
      timeout == nullptr ? -1
                         : std::min(timeout->tv_sec, kLongestSeconds) * 1000 + (timeout->tv_nsec + 999'999) / 1'000'000;
  return green::epoll_wait(descriptor, events, capacity, static_cast<int>(millis));
}

// Takes the arguments of any pthread function that locks or unlocks.
template <auto kFunction, int kChange>
struct CountingLock;

template <class... Arguments, int (*kFunction)(Arguments...) noexcept, int kChange>
struct CountingLock<kFunction, kChange> {
  static int call(Arguments... arguments) {
    const int error = kFunction(arguments...);
    // The lock may have been taken by a library that is not watched.
    if (error == 0) foreign_holds = std::max(0, foreign_holds + kChange);
    return error;
  }
};

}  // namespace

std::span<const Replacement> foreign_wait_hooks() {
#define PEEP_COUNTED(name, change) \
  { #name, reinterpret_cast < void*>(CountingLock <name, change>::call) }
  static const auto hooks = std::to_array<Replacement>({
      {"poll", reinterpret_cast<void*>(foreign_poll)},
      {"epoll_wait", reinterpret_cast<void*>(foreign_epoll_wait)},
      {"epoll_pwait2", reinterpret_cast<void*>(foreign_epoll_pwait2)},
      PEEP_COUNTED(pthread_mutex_lock, 1),
      PEEP_COUNTED(pthread_mutex_trylock, 1),
      PEEP_COUNTED(pthread_mutex_timedlock, 1),
      PEEP_COUNTED(pthread_mutex_clocklock, 1),
      PEEP_COUNTED(pthread_mutex_unlock, -1),
      PEEP_COUNTED(pthread_rwlock_rdlock, 1),
      PEEP_COUNTED(pthread_rwlock_tryrdlock, 1),
      PEEP_COUNTED(pthread_rwlock_wrlock, 1),
      PEEP_COUNTED(pthread_rwlock_trywrlock, 1),
      PEEP_COUNTED(pthread_rwlock_unlock, -1),
  });
#undef PEEP_COUNTED
  return hooks;
}

}  // namespace peep::vm
