#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "stats/counters/counters.h"

namespace peep::stats {

// Squawk's wire format: for each tag in order, the tag as a byte and its value as a big-endian 64-bit integer.
inline constexpr size_t kBytesPerValue = 1 + sizeof(int64_t);
inline constexpr size_t kFrameSize = kTagCount * kBytesPerValue;
using Frame = std::array<uint8_t, kFrameSize>;

Frame encode_frame(const Sample& sample);
Sample decode_frame(const Frame& frame);

// The offset of the first tag byte that is wrong, in a frame or in the start of one.
std::optional<size_t> find_wrong_tag(std::span<const uint8_t> frame_start);

}  // namespace peep::stats
