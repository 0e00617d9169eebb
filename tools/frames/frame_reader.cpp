#include "tools/frames/frame_reader.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>

#include "stats/plumbing/descriptor.h"
#include "stats/stream/frame.h"

namespace peep::tools {

std::optional<stats::Sample> FrameReader::next() {
  stats::Frame frame;
  for (filled_ = 0; filled_ < frame.size();) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(fd_, frame.data() + filled_, frame.size() - filled_));
    if (count == 0 || (count < 0 && errno == ECONNRESET)) return std::nullopt;
    if (count < 0) stats::throw_errno("cannot read " + name_);
    filled_ += count;
    if (const std::optional<size_t> wrong = stats::find_wrong_tag({frame.data(), filled_})) {
      throw std::runtime_error(fmt::format("{} is not a stream of frames: at offset {}, expected tag {} and found {}",
                                           name_, frame_offset_ + *wrong, *wrong / stats::kBytesPerValue,
                                           frame[*wrong]));
    }
  }
  frame_offset_ += frame.size();
  return stats::decode_frame(frame);
}

std::string FrameReader::describe_ending() const {
  if (filled_ != 0) {
    return fmt::format("the last frame of {} is cut off: it starts at offset {} and has {} of {} bytes", name_,
                       frame_offset_, filled_, stats::kFrameSize);
  }
  return frame_offset_ == 0 ? name_ + " has no frames" : "";
}

}  // namespace peep::tools
