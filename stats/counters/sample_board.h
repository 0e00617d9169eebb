#pragma once

#include <cstdint>

#include "stats/counters/counters.h"
#include "stats/plumbing/board.h"

namespace peep::stats {

struct Instant {
  static Instant now();

  int64_t epoch_ns = 0;
  int64_t steady_ns = 0;
};

// Lets a reader keep a sample's clocks going while the VM posts nothing.
struct SampleClock {
  static constexpr int64_t kRunning = INT64_MIN;

  // For a VM about to sleep, having waited `waited_ns` so far.
  static SampleClock idle(int64_t waited_ns) { return {Instant::now().steady_ns - waited_ns}; }

  // Take `now` before reading the sample, so that time after the VM woke is not taken for waiting.
  void advance(Sample& sample, Instant now) const;

  // While the VM is idle, the time that it has waited is the steady clock minus this.
  int64_t wait_origin_ns = kRunning;
};

// The latest sample, for other threads of the VM's own process.
class SampleBoard {
 public:
  void post(const Sample& sample, SampleClock clock = {}) { board_.post({sample, clock}); }

  // The latest sample, with its clocks brought up to date.
  Sample read() const;

 private:
  struct Post {
    Sample sample;
    SampleClock clock;
  };

  Board<Post> board_;
};

}  // namespace peep::stats
