#pragma once

#include <cstdint>
#include <string>

#include "stats/plumbing/descriptor.h"
#include "stats/stream/frame.h"

namespace peep::stats {

// The destination of --stream. It takes a frame whole or drops it, and waits for no receiver longer than it is told.
class FrameSink {
 public:
  // Opens a file, a FIFO, tcp://HOST:PORT or unix:PATH. Throws std::runtime_error with a message for the user.
  explicit FrameSink(const std::string& destination);

  // The calling thread must block or ignore SIGPIPE and SIGXFSZ.
  void send(const Frame& frame, int patience_ms);

  // Says how many frames were dropped and why; empty if none was.
  std::string describe_losses() const;

 private:
  bool has_room(int patience_ms) const;
  bool write_frame(const Frame& frame);
  void abandon(int error, size_t partial_bytes);

  std::string destination_;
  Descriptor descriptor_;  // Non-blocking. Empty once the destination has failed for good.
  std::string loss_reason_ = "the receiver was too slow";
  uint64_t sent_ = 0;
  uint64_t dropped_ = 0;
};

}  // namespace peep::stats
