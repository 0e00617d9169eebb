// Sorts instances by the shape of their shortest paths: the root, and then the field and the class at each step.
// Array indices, threads, steps within one class and repetitions are ignored, so a collection's items fall together.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/instruments/heap/graph/heap_graph.h"

namespace peep::vm {

// The longest run of steps whose repetition is recognised.
constexpr size_t kLongestPeriod = 8;

struct PathGroup {
  uint32_t nearest = 0;  // the node with the shortest path
  uint32_t count = 0;
  Ref oldest = Ref::null, youngest = Ref::null;
  uint64_t bytes = 0;
  // An object counts for the nearest instance that dominates it, so the groups add up.
  uint64_t retained_bytes = 0, off_heap_bytes = 0;
};

struct Instances {
  std::vector<uint8_t> classes;  // a flag for each id
  gc::Range range;

  bool has(const HeapGraph::Node& node) const {
    return classes[node.class_id] != 0 && node.object >= range.begin && node.object < range.end;
  }
};

struct PathGroups {
  // The strongest come first, and among those the ones that retain most.
  std::vector<PathGroup> groups;
  // For each node, the index of the group that retains it, or the number of groups.
  std::vector<uint32_t> retainers;
};

PathGroups group_by_path(const HeapGraph& graph, const Instances& chosen);

}  // namespace peep::vm
