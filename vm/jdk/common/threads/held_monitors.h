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

// For each of these, which must be mounted: the innermost lock first, and once for each time that it was taken.
std::vector<std::vector<HeldMonitor>> held_monitors(const std::vector<const Actor*>& actors);

// In the same order, mounted or not, but only those that have a frame; and also the one that it has given up in `wait`.
std::vector<HeldMonitor> monitors_in_frames(const Actor& actor);

}  // namespace peep::vm
