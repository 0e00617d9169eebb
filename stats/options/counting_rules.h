// Versions of the lists that decide what is counted. Stored counts name them, so that a comparison can warn.
#pragma once

namespace peep::stats {

// Raise it with each change to vm/jdk/common/intrinsics/java_methods.cpp, and to the list in docs/counters.md.
inline constexpr int kIntrinsicsVersion = 1;

// Raise it with each change to what is linkage, as in vm/jdk/common/apart.cpp. A report that names none is of 1.
inline constexpr int kLinkageVersion = 2;

}  // namespace peep::stats
