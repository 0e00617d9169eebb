#pragma once

#include <cstdint>
#include <string_view>

#include "tools/reports/report.h"

namespace peep::tools::reports {

// A profile, and the measure by which its rows are sorted, folded and drawn.
struct View {
  std::string_view name;
  ProfileId profile;
  size_t measure = 0;

  const ProfileKind& kind() const { return kProfileKinds[profile]; }
  std::string_view measure_name() const { return kind().measures[measure].name; }
};

// The first that a report has is its default. The counters are not a profile, and so not here.
inline constexpr std::array kViews = {
    View{"lifetimes", kLifetimes}, View{"jit", kLifetimes, 8},    View{"bytes", kAlloc, 1},
    View{"objects", kAlloc},       View{"bytecodes", kBytecodes}, View{"bulk", kBytecodes, 3},
    View{"time", kTime},           View{"throws", kThrows},       View{"locks", kLocks}};

static_assert(kLifetimeMeasures[kViews[1].measure].name == "jit_bytes");

// What the rows of a table have in common.
enum class Grouping : uint8_t { line, method, class_name };

inline constexpr size_t kAllRows = SIZE_MAX;

}  // namespace peep::tools::reports
