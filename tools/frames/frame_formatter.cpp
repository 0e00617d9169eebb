#include "tools/frames/frame_formatter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "stats/counters/sample_text.h"
#include "stats/plumbing/json_writer.h"

namespace peep::tools {
namespace {

using stats::Sample;
using stats::Tag;

struct Share {
  std::string_view name;
  double percent;
};

Sample subtract(const Sample& later, const Sample& earlier) {
  Sample change;
  for (size_t tag = 0; tag < stats::kTagCount; ++tag) {
    // Unsigned, because a file can hold any values.
    change.values[tag] = static_cast<uint64_t>(later.values[tag]) - static_cast<uint64_t>(earlier.values[tag]);
  }
  return change;
}

// A collection is counted when it ends, so GC time can exceed the time between two frames. The shares still add up to
// 100, unless no time passed.
std::array<Share, 3> time_shares(const Sample& change) {
  const double gc = std::max<int64_t>(change[Tag::gc_time], 0);
  const double idle = std::max<int64_t>(change[Tag::wait_time], 0);
  const double user = std::max(static_cast<double>(change[Tag::wall_time]) - gc - idle, 0.0);
  const double total = std::max(user + gc + idle, 1.0);
  return {
      {{"user_percent", 100 * user / total}, {"gc_percent", 100 * gc / total}, {"idle_percent", 100 * idle / total}}};
}

}  // namespace

std::string FrameFormatter::add(const Sample& frame) {
  const Sample values = delta_ ? subtract(frame, previous_) : frame;
  previous_ = frame;
  ++frame_count_;
  std::string text = format_ == FrameFormat::csv && frame_count_ == 1 ? csv_header() : "";
  if (delta_ && frame_count_ == 1) return text;
  switch (format_) {
    case FrameFormat::table:
      text += as_table(values);
      break;
    case FrameFormat::csv:
      text += as_csv(values);
      break;
    case FrameFormat::json:
      text += as_json(values);
      break;
  }
  return text;
}

std::string FrameFormatter::as_table(const Sample& values) const {
  if (!delta_) return fmt::format("Frame {}\n{}\n", frame_count_, stats::format_table(values));
  std::string text = fmt::format("Frame {} to {}\n{}", frame_count_ - 1, frame_count_, stats::format_table(values));
  for (const Share& share : time_shares(values)) text += fmt::format("{:<24} {:>15.1f} %\n", share.name, share.percent);
  return text + "\n";
}

std::string FrameFormatter::csv_header() const {
  std::vector<std::string_view> names;
  names.reserve(stats::kTagCount);
  for (const stats::Counter& counter : stats::kCounters) names.push_back(counter.name);
  if (delta_) {
    for (const Share& share : time_shares({})) names.push_back(share.name);
  }
  return fmt::format("{}\n", fmt::join(names, ","));
}

std::string FrameFormatter::as_csv(const Sample& values) const {
  std::string text = fmt::to_string(fmt::join(values.values, ","));
  if (delta_) {
    for (const Share& share : time_shares(values)) text += fmt::format(",{:.1f}", share.percent);
  }
  return text + "\n";
}

std::string FrameFormatter::as_json(const Sample& values) const {
  std::string text;
  stats::JsonWriter json(text);
  json.begin_object();
  stats::write_counter_members(json, values);
  if (delta_) {
    for (const Share& share : time_shares(values)) {
      json.member(share.name, stats::JsonValue::verbatim(fmt::format("{:.1f}", share.percent)));
    }
  }
  json.end();
  return text + "\n";
}

}  // namespace peep::tools
