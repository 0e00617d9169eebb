#pragma once

#include <cstdint>
#include <vector>

namespace peep::vm {

// A directed graph. The successors of node n are targets[starts[n]] up to targets[starts[n + 1]].
struct Successors {
  std::vector<uint32_t> starts;
  std::vector<uint32_t> targets;
};

// For each node, the last one that every path to it from node 0 goes through; 0 for node 0, which must reach them all.
std::vector<uint32_t> immediate_dominators(Successors graph);

}  // namespace peep::vm
