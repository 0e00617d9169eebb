// The reachable objects, found breadth first, with the shortest path to each and what each retains.
// It reads the heap and changes nothing, and is good until the program next runs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gc/options.h"
#include "vm/instruments/heap/graph/mark.h"
#include "vm/instruments/heap/native/blocks.h"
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

  struct OwnedBlock {
    uint32_t node;
    const OffHeapBlock* block;
  };
  enum class Extent : uint8_t { paths, retained_sizes };
  static constexpr PlaceId kUnrecorded = UINT32_MAX;

  // `objects` is how many the heap has. What is older than the mark is in the graph, but has no size.
  // Throws std::runtime_error if the machine lacks the memory.
  HeapGraph(size_t objects, const Mark& since, Extent extent = Extent::retained_sizes);

  Object* object(uint32_t node) const { return object_at(nodes[node].object); }
  // The weakest reference on the node's path, as an index of gc::Strength.
  size_t strength_of(uint32_t node) const;
  uint64_t own_bytes(uint32_t node) const { return uint64_t{own_words[node]} * gc::kObjectAlignment; }
  PlaceId birth_place(uint32_t node) const { return birth_places.empty() ? kUnrecorded : birth_places[node]; }

  std::vector<GraphRoot> roots;
  UnmountedRoots unmounted;  // names the edges that lead from continuations
  std::vector<Node> nodes;
  std::array<uint32_t, kStrengths> strength_ends{};  // nodes are in order of strength
  std::vector<uint32_t> own_words;
  std::vector<PlaceId> birth_places;  // while births are recorded
  std::vector<OwnedBlock> blocks;

  // The rest is empty unless the extent has it.
  // A reference object does not dominate a referent that is held more weakly than itself.
  std::vector<uint32_t> dominators;
  // The node's own, and those of all that it dominates, in the heap and off it; and the part that is off it.
  std::vector<uint64_t> retained_bytes, retained_off_heap;
};

}  // namespace peep::vm
