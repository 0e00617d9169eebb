// An oracle for the collector. Before each collection it copies the heap into plain containers, in terms of serial
// numbers, and collects the copy in the most obvious way. Afterwards the real heap must equal that prediction.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {

class ShadowHeap {
 public:
  // Watches each collection of `vm`, which must not run out of memory or be large enough to promote early.
  explicit ShadowHeap(MockVm& vm);

 private:
  struct Node {
    Shape shape;
    Strength strength;
    bool old;
    std::vector<uint32_t> words;  // Slots hold serial numbers.

    bool operator==(const Node&) const = default;
  };

  struct Snapshot {
    std::map<Id, Node> nodes;
    std::vector<Id> roots;
    std::vector<Id> weak_roots;
    std::map<Id, Id> attached_roots;
  };

  [[nodiscard]] Snapshot take_snapshot() const;
  void predict(Collection kind);
  void trace(std::vector<Id> work, Collection kind, bool discover);
  std::vector<Id> references_to_dead(Strength strength);
  void process_references(Collection kind);
  void sweep(Collection kind);
  void compare(Ref first_young);

  MockVm& vm_;
  Snapshot expected_;
  std::set<Id> live_;
  std::set<Id> discovered_;
  std::vector<Id> expected_enqueued_;
  Id last_aged_ = 0;
  uint64_t expected_freed_ = 0;
  uint64_t expected_total_freed_ = 0;
};

}  // namespace peep::gc::test
