// What could be saved among the strongly and softly reachable objects. No byte is in two findings.
#pragma once

#include <cstdint>
#include <functional>

#include "vm/instruments/heap/graph/heap_graph.h"

namespace peep::vm {

struct Finding {
  enum class Kind : uint8_t { equal_strings, equal_arrays, empty_collections, sparse_collections, boxed_numbers };

  Kind kind;
  uint32_t node;
  uint64_t saving;      // none for the one of several equal objects that would stay
  uint32_t equals = 0;  // how many objects are equal, itself included
  uint64_t used_slots = 0, slots = 0;
};

void find_waste(const HeapGraph& graph, const std::function<void(const Finding&)>& report);

}  // namespace peep::vm
