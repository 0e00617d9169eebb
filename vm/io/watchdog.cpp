#include "vm/io/watchdog.h"

#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <thread>

#include "stats/blocked_signals.h"
#include "stats/descriptor.h"
#include "vm/threads/environment.h"
#include "vm/threads/stand_in.h"

namespace peep::vm::watchdog {
namespace {

constexpr std::chrono::milliseconds kTick{100};
constexpr int kShortGraceTicks = 30, kLongGraceTicks = 300, kTicksToWarn = 50;
constexpr int kStatusOfSignal = 128;
constexpr size_t kWatchdogStackBytes = 256 << 10;

sem_t alerted;
std::atomic<int> exit_signal = 0;
std::atomic<int> grace_ticks = kShortGraceTicks;
std::atomic<bool> may_carry_on = false;
clockid_t vm_cpu_clock;

int64_t vm_cpu_nanos() {
  timespec now{};
  clock_gettime(vm_cpu_clock, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

// Standard error may be the very thing that is stuck.
void tell(const char* text) {
  pollfd room{STDERR_FILENO, POLLOUT, 0};
  if (poll(&room, 1, 0) > 0) stats::write_all(STDERR_FILENO, text);
}

[[noreturn]] void end_stuck_vm(int signal) {
  std::array<char, 200> line;
  std::snprintf(line.data(), line.size(),
                "peep: ending on SIG%s before the shutdown is complete: the VM is stuck in %s\n", sigabbrev_np(signal),
                Identity::is_borrowed() ? "a library's native code" : "a system call");
  tell(line.data());
  _exit(kStatusOfSignal + signal);
}

void* keep_watch(void* /*unused*/) {
  TEMP_FAILURE_RETRY(sem_wait(&alerted));
  uint32_t last_pulse = pulse;
  int64_t last_cpu_nanos = vm_cpu_nanos();
  int stuck_ticks = 0, stuck_ticks_since_signal = 0;
  for (bool has_warned = false;;) {
    std::this_thread::sleep_for(kTick);
    const bool has_moved = std::exchange(last_pulse, pulse) != last_pulse || is_idle;
    // The VM's own work, such as a long collection, comes to an end.
    const int64_t cpu_nanos = vm_cpu_nanos();
    const bool is_working = cpu_nanos - std::exchange(last_cpu_nanos, cpu_nanos) > kNanosPerMilli;
    const bool is_stuck = !has_moved && (Identity::is_borrowed() || !is_working);
    stuck_ticks = is_stuck ? stuck_ticks + 1 : 0;

    const int signal = exit_signal;
    if (signal != 0) is_urging = true;
    stuck_ticks_since_signal = is_stuck && signal != 0 ? stuck_ticks_since_signal + 1 : 0;
    if (stuck_ticks_since_signal >= grace_ticks) end_stuck_vm(signal);
    // A long computation is no sign of trouble, unless another thread could be holding one of the library's locks.
    const bool may_be_waiting = Identity::is_borrowed() && (!is_working || Identity::borrowers() > 1);
    if (stuck_ticks == kTicksToWarn && may_be_waiting && !std::exchange(has_warned, true)) {
      tell(
          "peep: warning: a library's native code has kept all other threads from running for 5 s. If it waits for one "
          "of them by spinning, or in a call that Peep does not redirect, it will wait for ever.\n");
    }
  }
}

}  // namespace

void start() {
  sem_init(&alerted, 0, 0);
  pthread_getcpuclockid(pthread_self(), &vm_cpu_clock);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kWatchdogStackBytes);
  const stats::AllSignalsBlocked blocked;
  pthread_t thread{};
  pthread_create(&thread, &attributes, keep_watch, nullptr);  // the program can run without it
  pthread_attr_destroy(&attributes);
}

void watch_foreign_code() {
  static const int posted = sem_post(&alerted);
  static_cast<void>(posted);
}

void expect_exit(int signal, bool has_own_handler) {
  may_carry_on = has_own_handler;
  grace_ticks = has_own_handler ? kLongGraceTicks : kShortGraceTicks;
  exit_signal = signal;
  is_urging = true;
  sem_post(&alerted);
}

void note_delivery() {
  if (may_carry_on) exit_signal = 0;
  grace_ticks = kLongGraceTicks;
}

void note_finishing() { grace_ticks = kShortGraceTicks; }

bool is_exit_expected() { return exit_signal != 0; }

}  // namespace peep::vm::watchdog
