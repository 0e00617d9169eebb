#include "vm/host/waiting/watchdog.h"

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

#include "stats/plumbing/blocked_signals.h"
#include "stats/plumbing/descriptor.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::watchdog {
namespace {

constexpr std::chrono::milliseconds kTick{100};
constexpr int kShortGraceTicks = 30, kLongGraceTicks = 300, kTicksToWarn = 50;
constexpr int kStatusOfSignal = 128;
constexpr size_t kWatchdogStackBytes = 256 << 10;

sem_t alerted;
std::atomic<Phase> current_phase = Phase::program;
std::atomic<int> last_signal = 0;
std::atomic<int> requests_to_end = 0;  // a program's own handler for SIGINT or SIGHUP makes those no requests
std::atomic<bool> must_end = false;    // the JDK's own handler gets one of them
std::atomic<bool> is_undelivered = false;
clockid_t vm_cpu_clock;

int64_t vm_cpu_nanos() {
  timespec now{};
  clock_gettime(vm_cpu_clock, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

// How long the VM may be stuck, or 0 for as long as it likes.
int grace_ticks() {
  const Phase phase = current_phase;
  if (phase == Phase::program && must_end) return kShortGraceTicks;
  if (phase == Phase::program || requests_to_end == 0) return is_undelivered ? kLongGraceTicks : 0;
  return phase == Phase::shutdown_hooks && requests_to_end == 1 ? kLongGraceTicks : kShortGraceTicks;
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
  uint32_t last_pulse = pulse::beats;
  int64_t last_cpu_nanos = vm_cpu_nanos();
  int stuck_ticks = 0, ticks_of_grace = 0, last_grace = 0;
  for (bool has_warned = false;;) {
    std::this_thread::sleep_for(kTick);
    const bool has_moved = std::exchange(last_pulse, pulse::beats) != last_pulse || pulse::is_idle;
    // The VM's own work, such as a long collection, comes to an end.
    const int64_t cpu_nanos = vm_cpu_nanos();
    const bool is_working = cpu_nanos - std::exchange(last_cpu_nanos, cpu_nanos) > kNanosPerMilli;
    const bool is_stuck = !has_moved && (Identity::is_borrowed() || !is_working);
    stuck_ticks = is_stuck ? stuck_ticks + 1 : 0;

    const int grace = grace_ticks();
    if (grace != 0) pulse::is_urging = true;
    ticks_of_grace = std::exchange(last_grace, grace) == grace && is_stuck ? ticks_of_grace + 1 : 0;
    if (grace != 0 && ticks_of_grace >= grace) end_stuck_vm(last_signal);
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
  const bool is_request = !has_own_handler || signal == SIGTERM;
  if (is_request || requests_to_end == 0) last_signal = signal;
  if (is_request) ++requests_to_end;
  if (!has_own_handler) must_end = true;
  is_undelivered = pulse::is_urging = true;
  sem_post(&alerted);
}

void note_delivery() { is_undelivered = false; }

void enter(Phase phase) { current_phase = phase; }

bool is_exit_expected() { return grace_ticks() != 0; }

}  // namespace peep::vm::watchdog
