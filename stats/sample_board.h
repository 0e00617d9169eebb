#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "stats/counters.h"

namespace peep::stats {

// The latest sample, under a sequence lock: the one writer never waits, and a reader never sees a torn sample.
class SampleBoard {
 public:
  void post(const Sample& sample);

  // As post, and wait_time follows the clock from `waited_ns` until the next post.
  void post_idle(const Sample& sample, int64_t waited_ns);

  // The latest sample, with its clocks brought up to date. Callable from any thread.
  Sample read() const;

 private:
  static constexpr int64_t kRunning = INT64_MIN;

  void store(const Sample& sample, int64_t wait_origin_ns);

  std::atomic<uint64_t> sequence_{0};  // Odd during a store.
  std::array<std::atomic<int64_t>, kTagCount> values_{};
  // While the VM is idle, the time that it has waited is the steady clock minus this.
  std::atomic<int64_t> wait_origin_ns_{kRunning};
};

}  // namespace peep::stats
