// Charges each reachable object to one holder, along its shortest path.
//
// That is the innermost field of the program's whose value leads to a good share of what its own holder does. So a
// server's sessions count for the map that has them all, and one bean's cache stands out from its container. A field
// that is met again beneath itself is a link of one structure, and holds nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vm/instruments/heap/graph/heap_graph.h"

namespace peep::vm {

struct Holding {
  std::string holder;
  size_t strength = 0;
  uint64_t values = 0;  // how many objects it holds directly
  uint64_t count = 0;
  // The last two are parts of the first. What is not retained has other holders too.
  uint64_t bytes = 0, off_heap_bytes = 0, retained_bytes = 0;
  // Where the bulk of its largest value fans out.
  uint32_t core = 0;
};

struct Holdings {
  explicit Holdings(const HeapGraph& graph);

  std::vector<Holding> ranked;    // the largest first, and none that is empty
  std::vector<uint32_t> rank_of;  // by node
};

}  // namespace peep::vm
