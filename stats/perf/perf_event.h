#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stats/plumbing/descriptor.h"

namespace peep::stats {

// As the kernel lays it out.
struct PerfReading {
  uint64_t count = 0;
  uint64_t enabled_ns = 0;
  uint64_t running_ns = 0;  // Less than enabled when events take turns on the physical counters.
};

// A kernel or hardware event, counted from now on for the calling OS thread.
class PerfEvent {
 public:
  // An event that is unknown or refused is not an error: it has no readings.
  explicit PerfEvent(std::string name);

  const std::string& name() const { return name_; }
  std::optional<PerfReading> read() const;
  // Why there is no reading.
  std::string problem() const { return descriptor_ ? "the kernel no longer gives its count" : problem_; }
  // The kernel's share was asked for too, and this user may not count it.
  bool is_narrowed_to_user_mode() const { return is_narrowed_; }

 private:
  std::string name_;
  std::string problem_;
  Descriptor descriptor_;
  bool is_narrowed_ = false;
};

// The names are separated by commas. Throws std::runtime_error if one is empty.
std::vector<PerfEvent> open_perf_events(std::string_view names);

}  // namespace peep::stats
