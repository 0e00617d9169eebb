// peep.Region: what one thread does between an open and a close. A virtual thread and its carrier are two.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "vm/instruments/profiles/numbering.h"

namespace peep::vm {

// In the order of Region.java's constants.
constexpr std::array<std::string_view, 7> kRegionCountNames = {"objects", "bytes",     "throws", "branches",
                                                               "blocked", "bytecodes", "bulk"};
// From this one on, they need the bytecodes profile.
constexpr size_t kRegionBytecodes = 5;
using RegionCounts = std::array<int64_t, kRegionCountNames.size()>;

struct RegionTotals {
  uint64_t entries = 0;
  RegionCounts own{}, linkage{};
};
using RegionsByName = Numbering<std::string, RegionTotals, std::hash<std::string>>;

// Charges the running thread's open regions with all that has happened since the last call.
void settle_regions();

// Those that are open count as if they closed now.
RegionsByName regions_so_far();

}  // namespace peep::vm
