#include "vm/instruments/explore/choices.h"

#include <algorithm>

#include "vm/instruments/explore/story.h"

namespace peep::vm::explore {

std::optional<Strategy> strategy;

std::span<const stats::Deviation> given_at(const stats::Moment& moment) {
  const auto found = std::ranges::equal_range(run->given, moment, {}, &stats::Deviation::at);
  return {found.begin(), found.end()};
}

bool is_given(const stats::Moment& moment, uint32_t action) {
  return std::ranges::count(given_at(moment), action, &stats::Deviation::action) != 0;
}

void deviate(const stats::Moment& moment, uint32_t action) {
  run->made.push_back({moment, action});
  note_deviation();
}

}  // namespace peep::vm::explore
