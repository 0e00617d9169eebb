#include "vm/runtime/process/environment.h"

#include <sched.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <optional>
#include <utility>

#include "stats/plumbing/limits.h"
#include "stats/plumbing/split_mix.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {
namespace {

// A seeded clock runs at about the interpreter's real speed.
constexpr int64_t kNanosPerStep = 5, kNanosPerSwitch = 50, kNanosPerReading = 20;
constexpr int64_t kSeededEpochNanos = 1'735'689'600 * kNanosPerSecond;  // the start of 2025
constexpr int64_t kSeededUptimeNanos = 1000 * kNanosPerSecond;
constexpr int kSeededProcessors = 4;

const int64_t kLoadNanos = measured_nanos();

bool has_seed = false;
bool clock_follows_work = true;
uint64_t entropy_state = 0;
uint32_t hash_state = 0x2545F491;
uint32_t slice_state = 0x6C078965;
int64_t salt = 0;
int64_t clock_origin = 0;  // differs by seed, because the class library seeds its generators from the clock
int64_t skipped_nanos = 0;
int64_t clock_readings = 0;
std::optional<int64_t> work_when_held;

template <class Clock>
int64_t nanos_on() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

int64_t read_real_clock(bool is_time_of_day) {
  int64_t nanos = is_time_of_day ? measured_epoch_nanos() : measured_nanos();
  events::clock_read(is_time_of_day, nanos);
  return nanos;
}

// Marsaglia's generator, which visits every value but 0.
uint32_t xorshift(uint32_t& state) {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

uint64_t draw_word() { return stats::split_mix_step(entropy_state); }

int64_t seeded_working_nanos() {
  const int64_t steps = branches_taken() + calls_made();
  return steps * kNanosPerStep + counters.thread_switches * kNanosPerSwitch + clock_readings * kNanosPerReading;
}

}  // namespace

void reseed(uint64_t seed) {
  entropy_state = seed;
  hash_state = static_cast<uint32_t>(draw_word()) | 1;
  slice_state = static_cast<uint32_t>(draw_word()) | 1;
  if (std::exchange(has_seed, true)) return;
  salt = static_cast<int64_t>(draw_word() | 1);
  clock_origin = kSeededUptimeNanos + static_cast<int64_t>(draw_word() % kNanosPerSecond);
}

bool is_seeded() { return has_seed; }

int64_t monotonic_nanos() {
  if (!has_seed) return read_real_clock(false);
  if (work_when_held) return clock_origin + skipped_nanos + *work_when_held;
  return clock_origin + skipped_nanos +
         (clock_follows_work ? seeded_working_nanos() : clock_readings * kNanosPerReading);
}

int64_t epoch_nanos() {
  return has_seed ? kSeededEpochNanos + (monotonic_nanos() - clock_origin) : read_real_clock(true);
}

int64_t uptime_nanos() { return monotonic_nanos() - (has_seed ? clock_origin : kLoadNanos); }

int64_t read_nano_time() {
  ++clock_readings;
  return monotonic_nanos();
}

void skip_time(int64_t nanos) { skipped_nanos += nanos; }

void detach_clock_from_work() { clock_follows_work = false; }

void hold_clock(bool is_held) {
  assert(clock_follows_work);
  if (is_held == work_when_held.has_value()) return;
  if (!is_held) skipped_nanos -= seeded_working_nanos() - *work_when_held;
  work_when_held = is_held ? std::optional(seeded_working_nanos()) : std::nullopt;
}

int64_t working_nanos() {
  return has_seed ? seeded_working_nanos() : read_real_clock(false) - kLoadNanos - counters.idle_nanos;
}

uint32_t draw_identity_hash() {
  while (xorshift(hash_state) >> 1 == 0) {
  }
  return hash_state >> 1;
}

int32_t draw_slice_length() {
  constexpr int32_t kShortest = 28'000, kSpread = 4096;
  return kShortest + static_cast<int32_t>(xorshift(slice_state) % kSpread);
}

void draw_entropy(std::span<std::byte> bytes) {
  std::ranges::generate(bytes, [] { return static_cast<std::byte>(draw_word()); });
}

int64_t collection_salt() { return salt; }

int processor_count() {
  if (options().processor_count > 0) return options().processor_count;
  if (has_seed) return kSeededProcessors;
  static const std::optional<uint64_t> quota = options().container_support ? stats::group_processors() : std::nullopt;
  cpu_set_t allowed;
  const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return static_cast<int>(std::min<uint64_t>(count, quota.value_or(count)));
}

int64_t measured_nanos() { return nanos_on<std::chrono::steady_clock>(); }

int64_t measured_epoch_nanos() { return nanos_on<std::chrono::system_clock>(); }

}  // namespace peep::vm
