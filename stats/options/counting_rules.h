// Versions of the lists that decide what is counted. Stored counts name them, so that a comparison can warn.
#pragma once

namespace peep::stats {

// Raise it with each change to the Java methods among the intrinsics, and to their list in docs/counters.md.
inline constexpr int kIntrinsicsVersion = 2;

// Raise it with each change to what is linkage, as in vm/jdk/common/apart.cpp. A report that names none is of 1.
inline constexpr int kLinkageVersion = 2;

}  // namespace peep::stats
