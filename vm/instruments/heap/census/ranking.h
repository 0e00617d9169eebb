#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace peep::vm {

// An entry of a report, by its index or class id. Sorting these and not the entries keeps to one copy of the sort.
struct Ranked {
  uint64_t weight;
  uint32_t index;
};

// The heaviest first, and equals by index.
inline void sort_by_weight(std::vector<Ranked>& entries) {
  std::sort(entries.begin(), entries.end(), [](const Ranked& one, const Ranked& other) {
    return one.weight != other.weight ? one.weight > other.weight : one.index < other.index;
  });
}

}  // namespace peep::vm
