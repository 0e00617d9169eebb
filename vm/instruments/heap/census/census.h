// Objects counted by class.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/instruments/heap/census/ranking.h"
#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm {

class Census {
 public:
  struct Share {
    uint64_t count = 0;
    uint64_t bytes = 0;
    uint64_t young = 0;     // of the count
    uint64_t elements = 0;  // in all the arrays
    int32_t longest = 0;
  };

  // Counts the objects that overlap the range, dead ones included, each with its bytes that lie within it.
  explicit Census(gc::Range range = whole_heap());
  // Counts an object and every younger one, or all for null. It is no long_walk, so a client hears nothing of it.
  explicit Census(Object* first);

  // The classes that were found, by id, the most bytes first.
  std::vector<Ranked> ranking() const;
  uint64_t objects() const { return objects_; }
  const Share& operator[](uint32_t class_id) const { return shares_[class_id]; }

 private:
  void count(Object* object, uint64_t bytes);

  Ref first_young_ = heap_boundaries().first_young;
  std::vector<Share> shares_ = std::vector<Share>(class_id_limit());
  uint64_t objects_ = 0;
};

}  // namespace peep::vm
