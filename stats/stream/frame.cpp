#include "stats/stream/frame.h"

#include <endian.h>

#include <cstring>

namespace peep::stats {

Frame encode_frame(const Sample& sample) {
  Frame frame;
  for (size_t tag = 0; tag < kTagCount; ++tag) {
    const uint64_t big_endian = htobe64(sample.values[tag]);
    frame[tag * kBytesPerValue] = tag;
    std::memcpy(&frame[tag * kBytesPerValue + 1], &big_endian, sizeof big_endian);
  }
  return frame;
}

Sample decode_frame(const Frame& frame) {
  Sample sample;
  for (size_t tag = 0; tag < kTagCount; ++tag) {
    uint64_t big_endian = 0;
    std::memcpy(&big_endian, &frame[tag * kBytesPerValue + 1], sizeof big_endian);
    sample.values[tag] = static_cast<int64_t>(be64toh(big_endian));
  }
  return sample;
}

std::optional<size_t> find_wrong_tag(std::span<const uint8_t> frame_start) {
  for (size_t offset = 0; offset < frame_start.size(); offset += kBytesPerValue) {
    if (frame_start[offset] != offset / kBytesPerValue) return offset;
  }
  return std::nullopt;
}

}  // namespace peep::stats
