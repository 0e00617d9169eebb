#include "vm/threads/environment.h"

#include <sched.h>

#include <chrono>

namespace peep::vm {
namespace {

template <class Clock>
int64_t nanos_on() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

// Marsaglia's generator, which visits every value but 0.
uint32_t xorshift(uint32_t& state) {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

}  // namespace

int64_t monotonic_nanos() { return measured_nanos(); }

int64_t epoch_nanos() { return measured_epoch_nanos(); }

uint32_t draw_identity_hash() {
  static uint32_t state = 0x2545F491;
  while (xorshift(state) >> 1 == 0) {
  }
  return state >> 1;
}

int32_t draw_slice_length() {
  constexpr int32_t kShortest = 28'000, kSpread = 4096;
  static uint32_t state = 0x6C078965;
  return kShortest + static_cast<int32_t>(xorshift(state) % kSpread);
}

int64_t collection_salt() { return 0; }

int processor_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

int64_t measured_nanos() { return nanos_on<std::chrono::steady_clock>(); }

int64_t measured_epoch_nanos() { return nanos_on<std::chrono::system_clock>(); }

}  // namespace peep::vm
