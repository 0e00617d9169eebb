// Where a choice comes from: the strategy of a search, or the schedule that is followed. Either way it is recorded.
#pragma once

#include <optional>
#include <span>

#include "vm/instruments/explore/strategy.h"

namespace peep::vm::explore {

// None while a schedule is followed.
extern std::optional<Strategy> strategy __attribute__((visibility("hidden")));

std::span<const stats::Deviation> given_at(const stats::Moment& moment);
bool is_given(const stats::Moment& moment, uint32_t action);

void deviate(const stats::Moment& moment, uint32_t action);

}  // namespace peep::vm::explore
