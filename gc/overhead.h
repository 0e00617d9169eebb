// Judges the share of time that collections take. It is the only rule that reads a clock, and is off unless asked for.
#pragma once

#include <cstdint>

namespace peep::gc {

class OverheadMeter {
 public:
  // A window is at least this long in both ways, so that one slow collection does not decide.
  static constexpr uint32_t kWindowCollections = 5;
  static constexpr uint64_t kWindowNanos = 250'000'000;

  // `paused_nanos` is the time in all collections so far.
  void begin_window(uint64_t now_nanos, uint64_t paused_nanos) {
    start_nanos_ = now_nanos;
    paused_at_start_ = paused_nanos;
    collections_ = 0;
  }

  // Call after a collection. True if that ends a window in which collections took more than `percent` of the time.
  bool exceeds(uint32_t percent, uint64_t now_nanos, uint64_t paused_nanos) {
    const uint64_t elapsed = now_nanos - start_nanos_;
    if (++collections_ < kWindowCollections || elapsed < kWindowNanos) {
      return false;
    }
    const uint64_t paused = paused_nanos - paused_at_start_;
    begin_window(now_nanos, paused_nanos);
    return paused * 100 > elapsed * percent;
  }

 private:
  uint64_t start_nanos_ = 0;
  uint64_t paused_at_start_ = 0;
  uint32_t collections_ = 0;
};

}  // namespace peep::gc
