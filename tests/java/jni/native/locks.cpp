// For JniLocks: each kind of lock, held around a call into Java.
#include <jni.h>
#include <pthread.h>
#include <semaphore.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>
#include <thread>

#include "callback.h"

// In a library that this one depends on, and that Java never names.
extern "C" void dependency_lock();
extern "C" void dependency_unlock();

namespace {

template <class Mutex>
void under(JNIEnv* env, jobject callback) {
  static Mutex mutex;
  const std::lock_guard guard(mutex);
  call_back(env, callback);
}

struct Semaphore {
  Semaphore() { sem_init(&count, 0, 1); }
  void lock() { sem_wait(&count); }
  void unlock() { sem_post(&count); }
  sem_t count{};
};

struct SpinLock {
  SpinLock() { pthread_spin_init(&word, PTHREAD_PROCESS_PRIVATE); }
  void lock() { pthread_spin_lock(&word); }
  void unlock() { pthread_spin_unlock(&word); }
  pthread_spinlock_t word{};
};

template <void (*kPause)()>
struct FlagLock {
  void lock() {
    while (flag.test_and_set()) kPause();
  }
  void unlock() { flag.clear(); }
  std::atomic_flag flag;
};

void yield() { std::this_thread::yield(); }
void nap() { std::this_thread::sleep_for(std::chrono::microseconds(100)); }
void spin() {}

struct FutexLock {
  void lock() {
    while (taken.exchange(1) != 0) taken.wait(1);
  }
  void unlock() {
    taken = 0;
    taken.notify_one();
  }
  std::atomic<int> taken;
};

struct TimedLock : std::timed_mutex {
  void lock() {
    while (!try_lock_for(std::chrono::seconds(60))) {
    }
  }
};

struct InheritingLock {
  InheritingLock() {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setprotocol(&attributes, PTHREAD_PRIO_INHERIT);
    pthread_mutex_init(&mutex, &attributes);
  }
  void lock() { pthread_mutex_lock(&mutex); }
  void unlock() { pthread_mutex_unlock(&mutex); }
  pthread_mutex_t mutex{};
};

struct DependencyLock {
  static void lock() { dependency_lock(); }
  static void unlock() { dependency_unlock(); }
};

std::shared_mutex shared;
std::mutex held_between_calls;

std::mutex mailbox_mutex;
std::condition_variable mailbox_filled;
int mailbox = 0;

}  // namespace

// In the order of JniLocks.KINDS.
NATIVE(void, JniLocks_under, jint kind, jobject callback) {
  constexpr void (*kKinds[])(JNIEnv*, jobject) = {
      under<std::mutex>,        under<std::recursive_mutex>,
      under<std::shared_mutex>, under<TimedLock>,
      under<Semaphore>,         under<SpinLock>,
      under<FutexLock>,         under<FlagLock<yield>>,
      under<FlagLock<nap>>,     under<DependencyLock>,
      under<InheritingLock>,
  };
  kKinds[kind](env, callback);
}

NATIVE(void, JniLocks_underBareSpin, jobject callback) { under<FlagLock<spin>>(env, callback); }

NATIVE(void, JniLocks_reading, jobject callback) {
  const std::shared_lock guard(shared);
  call_back(env, callback);
}

NATIVE(jboolean, JniLocks_canWrite) { return std::unique_lock(shared, std::try_to_lock).owns_lock(); }

NATIVE(void, JniLocks_lock) { held_between_calls.lock(); }
NATIVE(void, JniLocks_unlock) { held_between_calls.unlock(); }

NATIVE(jint, JniLocks_lockTwice) {
  pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
  pthread_mutex_lock(&mutex);
  return pthread_mutex_lock(&mutex);
}

NATIVE(jint, JniLocks_guardedStatic, jobject callback) {
  static const int value = (call_back(env, callback), 7);
  return value;
}

// The first caller's attempt fails, which leaves the next to try.
NATIVE(jint, JniLocks_once, jobject callback) {
  static std::once_flag flag;
  static int attempts = 0;
  try {
    std::call_once(flag, [&] {
      call_back(env, callback);
      if (++attempts == 1) throw std::runtime_error("first");
    });
  } catch (const std::runtime_error&) {
    return 0;
  }
  return attempts;
}

NATIVE(jint, JniLocks_take) {
  std::unique_lock guard(mailbox_mutex);
  mailbox_filled.wait(guard, [] { return mailbox != 0; });
  return std::exchange(mailbox, 0);
}

NATIVE(jint, JniLocks_takeInShortWaits) {
  std::unique_lock guard(mailbox_mutex);
  while (mailbox == 0) mailbox_filled.wait_for(guard, std::chrono::milliseconds(5));
  return std::exchange(mailbox, 0);
}

NATIVE(void, JniLocks_put, jint value) {
  const std::lock_guard guard(mailbox_mutex);
  mailbox = value;
  mailbox_filled.notify_all();
}

NATIVE(jint, JniLocks_takeOnOwnThread) {
  return std::async(std::launch::async, Java_JniLocks_take, nullptr, nullptr).get();
}
