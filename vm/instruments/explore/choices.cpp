#include "vm/instruments/explore/choices.h"

#include <algorithm>

#include "vm/instruments/explore/story.h"

namespace peep::vm::explore {

std::optional<Strategy> strategy;

std::span<const stats::Deviation> given_at(const stats::Moment& moment) {
  // Clang 14 cannot compile this library's ranges::equal_range.
  return {std::ranges::lower_bound(run->given, moment, {}, &stats::Deviation::at),
          std::ranges::upper_bound(run->given, moment, {}, &stats::Deviation::at)};
}

bool is_given(const stats::Moment& moment, uint32_t action) {
  return std::ranges::count(given_at(moment), action, &stats::Deviation::action) != 0;
}

void deviate(const stats::Moment& moment, uint32_t action) {
  run->made.push_back({moment, action});
  note_deviation();
}

}  // namespace peep::vm::explore
