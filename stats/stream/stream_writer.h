#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "stats/counters/sample_board.h"
#include "stats/stream/frame_sink.h"

namespace peep::stats {

// Sends the board's sample at the start, every interval and at the end. It has an OS thread of its own, so that frames
// keep coming while the VM sleeps or collects, and so that no receiver can hold the VM up.
class StreamWriter {
 public:
  // Throws std::runtime_error if the destination cannot be opened.
  StreamWriter(const SampleBoard& board, const std::string& destination, std::chrono::milliseconds interval);
  ~StreamWriter();

  // Sends the last frame, reports any losses on standard error, and returns that frame's sample.
  Sample finish();

 private:
  void run();
  bool wait_for_stop(std::chrono::steady_clock::time_point deadline);
  void take_sample();
  void stop();

  const SampleBoard& board_;
  const std::chrono::milliseconds interval_;
  // These two belong to the thread until it is joined.
  FrameSink sink_;
  Sample latest_;

  std::mutex mutex_;
  std::condition_variable stop_requested_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace peep::stats
