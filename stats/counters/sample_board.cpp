#include "stats/counters/sample_board.h"

#include <algorithm>
#include <chrono>

namespace peep::stats {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

template <class Clock>
int64_t now_ns() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

}  // namespace

Instant Instant::now() { return {now_ns<std::chrono::system_clock>(), now_ns<std::chrono::steady_clock>()}; }

void SampleClock::advance(Sample& sample, Instant now) const {
  sample[Tag::wall_time] = now.epoch_ns / kNanosPerMilli;
  if (wait_origin_ns == kRunning) return;
  sample[Tag::wait_time] = std::max(sample[Tag::wait_time], (now.steady_ns - wait_origin_ns) / kNanosPerMilli);
}

Sample SampleBoard::read() const {
  const Instant now = Instant::now();
  Post post = board_.read();
  post.clock.advance(post.sample, now);
  return post.sample;
}

}  // namespace peep::stats
