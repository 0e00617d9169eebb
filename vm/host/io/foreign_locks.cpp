// The locks of foreign code. One that is taken may belong to a Java thread that has been switched out, so the OS thread
// must not wait for it. The caller parks instead, and tries again when a Java thread lets the lock go, which keeps a
// seeded run repeatable. It also tries now and then, since nothing tells of a release by another OS thread, or by a
// call that is not redirected.
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <map>
#include <memory>
#include <set>

#include "vm/host/io/foreign_code.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/vm_process.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

constexpr int64_t kFirstPauseNanos = 50'000, kLongestPauseNanos = 10 * kNanosPerMilli;

struct LockWaiter {
  Thread& thread;
  bool was_told = false;
};

std::multimap<const volatile void*, LockWaiter> lock_waiters;
std::atomic<bool> has_lock_waiters = false;

// Only a mutex says who has it.
bool is_held_by_java_thread(const volatile void* /*lock*/) { return false; }
bool is_held_by_java_thread(pthread_mutex_t* mutex) {
  return is_resting_stand_in(std::atomic_ref(mutex->__data.__owner).load());
}

template <class Lock, class TryOnce>
void park_until(Lock* lock, TryOnce succeeds) {
  const auto entry = lock_waiters.emplace(lock, LockWaiter{*current_thread});
  has_lock_waiters = true;
  int64_t pause = kFirstPauseNanos;
  do {
    entry->second.was_told = false;
    if (is_held_by_java_thread(lock)) {
      // A search must see the wait as one that can be for good.
      block(Thread::State::awaiting_native_lock, events::steering != nullptr ? kForever : deadline_after(pause));
    } else {
      block(Thread::State::awaiting_descriptor, deadline_after(pause));
    }
    give_way();
    pause = std::min(pause + pause / 2, kLongestPauseNanos);
  } while (!succeeds());
  if (!entry->second.was_told) events::outside_influence(events::kBlockingCalls);
  lock_waiters.erase(entry);
  has_lock_waiters = !lock_waiters.empty();
}

// The releasing thread's slice ends, or a loop would take the lock again first, every time.
void tell_of_release(const volatile void* lock) {
  if (!has_lock_waiters || gettid() != vm_thread_id) return;
  const auto [first, last] = lock_waiters.equal_range(lock);
  for (auto entry = first; entry != last; ++entry) {
    entry->second.was_told = true;
    wake(entry->second.thread);
  }
  if (first != last) end_slice();
}

// `try_once` returns `busy` where `wait` would block.
template <class Lock, class TryOnce, class Wait, class Result>
Result acquire(Lock* lock, Result busy, TryOnce try_once, Wait wait) {
  Result result = try_once();
  if (result != busy) return result;
  if (!may_park() || !can_give_way()) return wait();
  // Then only another OS thread can have it.
  if (Identity::borrowers() == 1) return on_stand_in(wait);
  park_until(lock, [&] { return (result = try_once()) != busy; });
  return result;
}

// A deadline that has passed, and not trylock, so that locking twice is still EDEADLK.
template <class Lock, int (*kTimed)(Lock*, const timespec*) noexcept, int (*kWait)(Lock*) noexcept>
int lock_of_pthreads(Lock* lock) {
  constexpr timespec kLongAgo{};
  return acquire(
      lock, ETIMEDOUT, [&] { return kTimed(lock, &kLongAgo); }, [&] { return kWait(lock); });
}

template <class Lock, int kBusy, auto kTry, auto kWait>
int lock_by_trying(Lock* lock) {
  return acquire(
      lock, kBusy, [&] { return kTry(lock); }, [&] { return kWait(lock); });
}

template <class Lock, auto kRelease>
int unlock(Lock* lock) {
  const int result = kRelease(lock);
  tell_of_release(lock);
  return result;
}

// A wait with a deadline goes by the real clock, so it is a real wait.
template <auto kTry, auto kWait, class Lock, class... Deadline>
int lock_by_deadline(Lock* lock, Deadline... deadline) {
  if (!may_park()) return kWait(lock, deadline...);
  return kTry(lock) == 0 ? 0 : on_stand_in([&] { return kWait(lock, deadline...); });
}

// A real wait too, which lets the mutex go.
template <auto kWait, class Condition, class Mutex, class... Deadline>
int await_condition(Condition* condition, Mutex* mutex, Deadline... deadline) {
  const auto wait = [&] { return kWait(condition, mutex, deadline...); };
  tell_of_release(mutex);
  return may_park() ? on_stand_in(wait) : wait();
}

// pthread_once waits inside libc. So a Java thread goes in only when no other is in there.
std::set<const void*> running_onces;

template <class Run>
void run_once(const void* control, Run run) {
  if (!is_foreign_code_of_java_thread()) return run();
  const auto is_free = [&] { return !running_onces.contains(control); };
  if (!is_free() && may_park() && can_give_way()) park_until(control, is_free);
  running_onces.insert(control);
  // std::call_once throws through here.
  const auto leave = [](const void* left) {
    running_onces.erase(left);
    tell_of_release(left);
  };
  const std::unique_ptr<const void, decltype(leave)> inside(control, leave);
  run();
}

int foreign_pthread_once(pthread_once_t* control, void (*initialize)()) {
  constexpr int kDone = 2;  // glibc's mark. Libraries call this on every use.
  if (std::atomic_ref(*control).load(std::memory_order_acquire) == kDone) return 0;
  run_once(control, [&] { pthread_once(control, initialize); });
  return 0;
}

void foreign_call_once(once_flag* control, void (*initialize)()) {
  run_once(control, [&] { call_once(control, initialize); });
}

// The guards of C++ statics, std::atomic's waits and Rust's locks are bare futexes.
long foreign_syscall(long number, long a, long b, long c, long d, long e, long f) {
  const auto real = [&] { return syscall(number, a, b, c, d, e, f); };
  if (number != SYS_futex) return real();
  auto* word = reinterpret_cast<uint32_t*>(a);
  const int command = static_cast<int>(b) & FUTEX_CMD_MASK;
  if (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET) tell_of_release(word);
  if ((command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) || !may_park()) return real();
  if (d != 0) return on_stand_in(real);
  constexpr long kUnchanged = 1;
  return acquire(
      word, kUnchanged, [&] { return std::atomic_ref(*word) == static_cast<uint32_t>(c) ? kUnchanged : 0; }, real);
}

}  // namespace

void add_lock_hooks(std::vector<Replacement>& hooks) {
  using Mutex = pthread_mutex_t;
  using RwLock = pthread_rwlock_t;
  using Deadline = const timespec*;
  hooks.insert(
      hooks.end(),
      {
          {"pthread_mutex_lock", lock_of_pthreads<Mutex, pthread_mutex_timedlock, pthread_mutex_lock>},
          {"pthread_mutex_timedlock",
           lock_by_deadline<pthread_mutex_trylock, pthread_mutex_timedlock, Mutex, Deadline>},
          {"pthread_mutex_clocklock",
           lock_by_deadline<pthread_mutex_trylock, pthread_mutex_clocklock, Mutex, clockid_t, Deadline>},
          {"pthread_mutex_unlock", unlock<Mutex, pthread_mutex_unlock>},
          {"pthread_rwlock_rdlock", lock_of_pthreads<RwLock, pthread_rwlock_timedrdlock, pthread_rwlock_rdlock>},
          {"pthread_rwlock_wrlock", lock_of_pthreads<RwLock, pthread_rwlock_timedwrlock, pthread_rwlock_wrlock>},
          {"pthread_rwlock_timedrdlock",
           lock_by_deadline<pthread_rwlock_tryrdlock, pthread_rwlock_timedrdlock, RwLock, Deadline>},
          {"pthread_rwlock_timedwrlock",
           lock_by_deadline<pthread_rwlock_trywrlock, pthread_rwlock_timedwrlock, RwLock, Deadline>},
          {"pthread_rwlock_clockrdlock",
           lock_by_deadline<pthread_rwlock_tryrdlock, pthread_rwlock_clockrdlock, RwLock, clockid_t, Deadline>},
          {"pthread_rwlock_clockwrlock",
           lock_by_deadline<pthread_rwlock_trywrlock, pthread_rwlock_clockwrlock, RwLock, clockid_t, Deadline>},
          {"pthread_rwlock_unlock", unlock<RwLock, pthread_rwlock_unlock>},
          {"pthread_spin_lock", lock_by_trying<pthread_spinlock_t, EBUSY, pthread_spin_trylock, pthread_spin_lock>},
          {"pthread_spin_unlock", unlock<pthread_spinlock_t, pthread_spin_unlock>},
          {"mtx_lock", lock_by_trying<mtx_t, thrd_busy, mtx_trylock, mtx_lock>},
          {"mtx_unlock", unlock<mtx_t, mtx_unlock>},
          {"sem_wait", lock_by_trying<sem_t, -1, sem_trywait, sem_wait>},
          {"sem_post", unlock<sem_t, sem_post>},
          {"pthread_cond_wait", await_condition<pthread_cond_wait, pthread_cond_t, Mutex>},
          {"pthread_cond_timedwait", await_condition<pthread_cond_timedwait, pthread_cond_t, Mutex, Deadline>},
          {"pthread_cond_clockwait",
           await_condition<pthread_cond_clockwait, pthread_cond_t, Mutex, clockid_t, Deadline>},
          {"cnd_wait", await_condition<cnd_wait, cnd_t, mtx_t>},
          {"cnd_timedwait", await_condition<cnd_timedwait, cnd_t, mtx_t, Deadline>},
          // A library that names no symbol versions gets glibc's old condition variables, which those cannot read.
          {"pthread_cond_init", pthread_cond_init},
          {"pthread_cond_destroy", pthread_cond_destroy},
          {"pthread_cond_signal", pthread_cond_signal},
          {"pthread_cond_broadcast", pthread_cond_broadcast},
          {"pthread_once", foreign_pthread_once},
          {"call_once", foreign_call_once},
          {"syscall", foreign_syscall},
      });
}

}  // namespace peep::vm
