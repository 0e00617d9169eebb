// The `census` request: each class's objects in the heap, and how many of them are not garbage. Only the second figure
// shows a leak, and finding it by a collection would change the run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace peep::vm {

struct ReachableShare {
  uint64_t count = 0;
  uint64_t bytes = 0;
};

// By class id: what strong and soft references lead to.
std::vector<ReachableShare> count_reachable();

}  // namespace peep::vm
