#pragma once

#include <cstdint>
#include <string>

#include "stats/counters/counters.h"

namespace peep::tools {

enum class FrameFormat : uint8_t { table, csv, json };

// Turns a series of frames into text, a frame at a time.
class FrameFormatter {
 public:
  // With `delta`, each frame after the first is shown as its change from the one before, with the shares of time.
  FrameFormatter(FrameFormat format, bool delta) : format_(format), delta_(delta) {}

  // The text that this frame adds to the output.
  std::string add(const stats::Sample& frame);

 private:
  std::string as_table(const stats::Sample& values) const;
  std::string as_csv(const stats::Sample& values) const;
  std::string as_json(const stats::Sample& values) const;
  std::string csv_header() const;

  FrameFormat format_;
  bool delta_;
  uint64_t frame_count_ = 0;
  stats::Sample previous_;
};

}  // namespace peep::tools
