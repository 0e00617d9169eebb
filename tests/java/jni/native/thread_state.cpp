// For JniThreadState: what C and C++ keep for each thread.
#include <dlfcn.h>
#include <fcntl.h>
#include <jni.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <mutex>

#include "callback.h"

namespace {

std::atomic<int> destructions;
std::atomic<bool> has_handled_signal;

struct Local {
  ~Local() { ++destructions; }
  int value = 0;
};
thread_local Local local;

struct Farewell {
  ~Farewell() {
    usleep(50'000);
    std::puts("the main thread's destructor ran");
    std::fflush(stdout);
  }
};

struct Thrown {
  ~Thrown() { value = -1; }
  volatile int value;
};

struct CallingBack {
  ~CallingBack() {
    call_back(env, callback);
    in_flight = std::uncaught_exceptions();
  }
  JNIEnv* env;
  jobject callback;
  int& in_flight;
};

int descend(int depth) {
  volatile char frame[1024];
  frame[0] = 1;
  return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

}  // namespace

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* reserved) {
  local.value = 11;
  return JNI_VERSION_10;
}

NATIVE(jint, JniThreadState_swapLocal, jint value) { return std::exchange(local.value, value); }

NATIVE(jint, JniThreadState_destructions) { return destructions; }

NATIVE(jlong, JniThreadState_self) { return static_cast<jlong>(pthread_self()); }

NATIVE(jint, JniThreadState_rethrowAfter, jint value, jobject callback) {
  try {
    try {
      throw Thrown{value};
    } catch (const Thrown&) {
      call_back(env, callback);
      throw;
    }
  } catch (const Thrown& thrown) {
    return thrown.value;
  }
}

NATIVE(jint, JniThreadState_inFlightAfter, jobject callback) {
  int in_flight = 0;
  try {
    const CallingBack calling{env, callback, in_flight};
    throw Thrown{0};
  } catch (const Thrown&) {
  }
  return in_flight;
}

NATIVE(jint, JniThreadState_descend, jint kibibytes) { return descend(kibibytes); }

NATIVE(jboolean, JniThreadState_isOnOwnStack) {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<uintptr_t>(&size) - reinterpret_cast<uintptr_t>(bottom) < size;
}

// A thread that ends with the mutex leaves it to its destructor, which no hook sees.
NATIVE(void, JniThreadState_lockForLife) {
  static std::mutex mutex;
  thread_local const std::lock_guard guard(mutex);
}

NATIVE(void, JniLibraries_sayFarewellAtEnd) { thread_local const Farewell farewell; }

NATIVE(jint, JniThreadState_keepGroup) { return setegid(getegid()); }

// Through a function that is found by name. Returns the error, if the signal's handler came first.
NATIVE(jint, JniThreadState_readForEver) {
  int ends[2];
  char byte = 0;
  auto* const found = reinterpret_cast<decltype(read)*>(dlsym(RTLD_DEFAULT, "read"));
  return pipe(ends) == 0 && found(ends[0], &byte, 1) < 0 && has_handled_signal ? errno : 0;
}

NATIVE(void, JniThreadState_signal, jlong thread) {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { has_handled_signal = true; };
  sigaction(SIGUSR1, &action, nullptr);
  pthread_kill(static_cast<pthread_t>(thread), SIGUSR1);
}

NATIVE(jboolean, JniLibraries_isGlobal, jstring symbol) {
  const char* name = env->GetStringUTFChars(symbol, nullptr);
  const bool is_found = dlsym(RTLD_DEFAULT, name) != nullptr;
  env->ReleaseStringUTFChars(symbol, name);
  return is_found;
}

// Returns the other end. The system call is made directly, as libc's own code would make it.
NATIVE(jint, JniLibraries_replaceWithPipe, jobject file) {
  int ends[2];
  if (pipe(ends) != 0) return -1;
  const int target = env->GetIntField(file, env->GetFieldID(env->GetObjectClass(file), "fd", "I"));
  return dup3(ends[0], target, 0) == target ? ends[1] : -1;
}

NATIVE(jlong, JniLibraries_newSocketPair, jint timeout_millis) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  const timeval timeout{0, timeout_millis * 1000L};
  setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  return jlong{ends[1]} << 32 | ends[0];
}

NATIVE(void, JniLibraries_writeByte, jint descriptor, jbyte value) {
  if (write(descriptor, &value, 1) != 1) env->FatalError("cannot write");
}

// The sum of the bytes, or the negated error.
NATIVE(jint, JniLibraries_receiveAll, jint descriptor, jint count) {
  char bytes[2] = {};
  return recv(descriptor, bytes, count, count > 1 ? MSG_WAITALL : 0) == count ? bytes[0] + bytes[1] : -errno;
}

NATIVE(void, JniLibraries_keepBusy, jint seconds) {
  for (const time_t end = time(nullptr) + seconds; time(nullptr) <= end;) {
  }
}

NATIVE(void, JniLibraries_hang) {
  std::puts("ready");
  std::fflush(stdout);
  for (;;) pause();
}
