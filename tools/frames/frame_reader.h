#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "stats/counters/counters.h"

namespace peep::tools {

// Reads frames from a file, a pipe or a socket, and returns each as soon as it is whole.
class FrameReader {
 public:
  // `name` is for messages.
  FrameReader(int fd, std::string name) : fd_(fd), name_(std::move(name)) {}

  // Empty at the end of the input. Throws std::runtime_error, with the offset, at the first byte that is not a frame's.
  std::optional<stats::Sample> next();

  // After the end: says that the last frame was cut off, or that there was none. Empty if all is well.
  std::string describe_ending() const;

 private:
  int fd_;
  std::string name_;
  uint64_t frame_offset_ = 0;
  size_t filled_ = 0;
};

}  // namespace peep::tools
