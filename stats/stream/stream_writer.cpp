#include "stats/stream/stream_writer.h"

#include <algorithm>

#include "stats/plumbing/blocked_signals.h"

namespace peep::stats {
namespace {

// The last frame holds the totals, so it is worth a short wait.
constexpr int kLastFramePatienceMs = 200;

}  // namespace

StreamWriter::StreamWriter(const SampleBoard& board, const std::string& destination, std::chrono::milliseconds interval)
    : board_(board), interval_(interval), sink_(destination), latest_(board.read()) {
  // A SIGPIPE of the thread's own then stays pending.
  const AllSignalsBlocked blocked;
  thread_ = std::thread(&StreamWriter::run, this);
}

StreamWriter::~StreamWriter() { stop(); }

Sample StreamWriter::finish() {
  stop();
  if (const std::string losses = sink_.describe_losses(); !losses.empty()) print_message(losses);
  return latest_;
}

void StreamWriter::run() {
  using Clock = std::chrono::steady_clock;
  sink_.send(encode_frame(latest_), 0);
  Clock::time_point deadline = Clock::now() + interval_;
  while (!wait_for_stop(deadline)) {
    take_sample();
    sink_.send(encode_frame(latest_), 0);
    // Keep the beat, and skip the ticks missed while the process was stopped.
    deadline += interval_ * (1 + (Clock::now() - deadline) / interval_);
  }
  take_sample();
  sink_.send(encode_frame(latest_), kLastFramePatienceMs);
}

bool StreamWriter::wait_for_stop(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  return stop_requested_.wait_until(lock, deadline, [this] { return stopping_; });
}

void StreamWriter::take_sample() {
  Sample sample = board_.read();
  // The system clock can be set back, and the estimate of an idle VM's wait can be a little ahead of its own count.
  for (const Tag clock : {Tag::wall_time, Tag::wait_time}) sample[clock] = std::max(sample[clock], latest_[clock]);
  latest_ = sample;
}

void StreamWriter::stop() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_requested_.notify_one();
  thread_.join();
}

}  // namespace peep::stats
