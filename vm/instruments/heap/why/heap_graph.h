// The reachable objects, found breadth first, with the shortest path to each and what each retains.
// It reads the heap and changes nothing, and is good until the program next runs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gc/options.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/runtime/heap/roots.h"

namespace peep::vm {

// Strong, and then the four kinds of java.lang.ref.Reference in the collector's order.
constexpr size_t kStrengths = static_cast<size_t>(gc::Strength::phantom) + 1;

struct GraphRoot {
  const Class* owner;  // a permanent class, which holds the object in the way `how`; or null, and then see `named`
  uint32_t how;
  Root named;
};

// Node 0 stands for all the roots. A node comes after its parent and its dominator.
struct HeapGraph {
  struct Node {
    Ref object;
    uint32_t parent;        // on a shortest path that is as strong as any
    uint32_t how;           // see class_edges.h; under node 0, an index in `roots`
    uint32_t class_id = 0;  // a copy, because going back to each object would miss the cache
  };

  // `objects` is how many the heap has. Throws std::runtime_error if the machine lacks the memory.
  explicit HeapGraph(size_t objects);

  Object* object(uint32_t node) const { return object_at(nodes[node].object); }
  // The weakest reference on the node's path, as an index of gc::Strength.
  size_t strength_of(uint32_t node) const;

  std::vector<GraphRoot> roots;
  UnmountedRoots unmounted;  // names the edges that lead from continuations
  std::vector<Node> nodes;
  std::array<uint32_t, kStrengths> strength_ends{};  // nodes are in order of strength
  // A reference object does not dominate a referent that is held more weakly than itself.
  std::vector<uint32_t> dominators;
  std::vector<uint32_t> retained_words;  // of 8 bytes: the node's own, and those of all that it dominates
};

}  // namespace peep::vm
