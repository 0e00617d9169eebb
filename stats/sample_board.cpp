#include "stats/sample_board.h"

#include <sched.h>

#include <chrono>

namespace peep::stats {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

template <class Clock>
int64_t now_ns() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

}  // namespace

void SampleBoard::post(const Sample& sample) { store(sample, kRunning); }

void SampleBoard::post_idle(const Sample& sample, int64_t waited_ns) {
  store(sample, now_ns<std::chrono::steady_clock>() - waited_ns);
}

void SampleBoard::store(const Sample& sample, int64_t wait_origin_ns) {
  const uint64_t sequence = sequence_.load(std::memory_order_relaxed);
  sequence_.store(sequence + 1, std::memory_order_relaxed);
  std::atomic_thread_fence(std::memory_order_release);
  for (size_t tag = 0; tag < kTagCount; ++tag) values_[tag].store(sample.values[tag], std::memory_order_relaxed);
  wait_origin_ns_.store(wait_origin_ns, std::memory_order_relaxed);
  sequence_.store(sequence + 2, std::memory_order_release);
}

Sample SampleBoard::read() const {
  for (;; sched_yield()) {
    const uint64_t sequence = sequence_.load(std::memory_order_acquire);
    Sample sample;
    for (size_t tag = 0; tag < kTagCount; ++tag) sample.values[tag] = values_[tag].load(std::memory_order_relaxed);
    const int64_t wait_origin_ns = wait_origin_ns_.load(std::memory_order_relaxed);
    // The clocks are read inside the lock, so that time after the VM woke is not taken for waiting.
    sample[Tag::wall_time] = now_ns<std::chrono::system_clock>() / kNanosPerMilli;
    if (wait_origin_ns != kRunning) {
      sample[Tag::wait_time] = (now_ns<std::chrono::steady_clock>() - wait_origin_ns) / kNanosPerMilli;
    }
    std::atomic_thread_fence(std::memory_order_acquire);
    if (sequence % 2 == 0 && sequence == sequence_.load(std::memory_order_relaxed)) return sample;
  }
}

}  // namespace peep::stats
