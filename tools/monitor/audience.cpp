#include "tools/monitor/audience.h"

#include <thread>

namespace peep::monitor {
namespace {

// A page that has been silent for longer is taken to be closed.
constexpr std::chrono::seconds kLongestSilence{5};
// An open page asks twice a second, so in this time it gets the last sample.
constexpr std::chrono::milliseconds kFarewell{1200};
constexpr std::chrono::seconds kLongestLoad{15};
constexpr std::chrono::milliseconds kLoadCheckInterval{100};

}  // namespace

void Audience::see_off() const {
  const auto is_recent = [](Clock::time_point time) { return time > Clock::now() - kLongestSilence; };
  const auto is_loading = [&] { return loaded_at_.load() > read_at_.load() && is_recent(loaded_at_); };
  for (const auto limit = Clock::now() + kLongestLoad; is_loading() && Clock::now() < limit;) {
    std::this_thread::sleep_for(kLoadCheckInterval);
  }
  if (is_recent(read_at_)) std::this_thread::sleep_for(kFarewell);
}

}  // namespace peep::monitor
