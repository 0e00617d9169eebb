// Which frame took each lock. Finding out runs no Java code and allocates nothing on the Java heap.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/runtime/threads/thread.h"

namespace peep::vm {

struct HeldMonitor {
  static constexpr int32_t kNoFrame = -1;  // JNI's MonitorEnter or the VM took it

  Object* object;
  int32_t depth;  // among the actor's calls
};

// For each of these, which must be mounted:  the innermost lock first, and once for each time that it was taken.
std::vector<std::vector<HeldMonitor>> held_monitors(const std::vector<const Actor*>& actors);

}  // namespace peep::vm
