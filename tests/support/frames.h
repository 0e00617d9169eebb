#pragma once

#include <string>

#include "stats/stream/frame.h"

namespace peep::testing {

// Each counter is `base` plus its tag number.
inline stats::Sample numbered_sample(int64_t base) {
  stats::Sample sample;
  for (size_t tag = 0; tag < stats::kTagCount; ++tag) sample.values[tag] = base + static_cast<int64_t>(tag);
  return sample;
}

inline std::string frame_bytes(const stats::Sample& sample) {
  const stats::Frame frame = stats::encode_frame(sample);
  return {frame.begin(), frame.end()};
}

}  // namespace peep::testing
