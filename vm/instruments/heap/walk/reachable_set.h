#pragma once

#include <vector>

#include "vm/instruments/heap/walk/long_walk.h"

namespace peep::vm {

// What strong and soft references lead to, found with no collection. Unlike a HeapGraph it keeps no paths, and so needs
// little memory. It is good until the program next runs.
class ReachableSet {
 public:
  ReachableSet();

  bool contains(Ref object) const { return is_reached_[word_of(object)]; }

 private:
  class Search;

  size_t word_of(Ref position) const { return gc::bytes_between(heap_.begin, position) / gc::kObjectAlignment; }

  gc::Range heap_ = whole_heap();
  std::vector<bool> is_reached_ = std::vector<bool>(word_of(heap_.end));
};

}  // namespace peep::vm
