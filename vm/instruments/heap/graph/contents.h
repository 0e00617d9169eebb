#pragma once

#include <cstddef>
#include <cstdint>

#include "stats/plumbing/json_writer.h"
#include "vm/instruments/heap/graph/heap_graph.h"
#include "vm/instruments/profiles/allocations.h"

namespace peep::vm {

// What a group of objects and blocks is made of, and on which lines it was made. docs/leaks.md has the format.
class Contents {
 public:
  void add(const HeapGraph& graph, uint32_t node) {
    parts_[{graph.birth_place(node), graph.nodes[node].class_id}].add(graph.own_bytes(node));
  }
  void add(const OffHeapBlock& block, size_t resident_bytes = 0);

  // Each writes an array of the largest few.
  void write_classes(stats::JsonWriter& json);
  void write_sites(stats::JsonWriter& json, size_t most, bool with_resident = false);

 private:
  struct Key {
    PlaceId place;
    uint32_t what;  // a class id, or past those a kind of block
    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Part : Volume {
    uint64_t resident_bytes = 0;
  };

  Numbering<Key, Part> parts_;
};

constexpr size_t kSitesShown = 3;

}  // namespace peep::vm
