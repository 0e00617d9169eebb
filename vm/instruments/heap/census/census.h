// Objects counted by class.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/instruments/heap/census/ranking.h"
#include "vm/runtime/classes/loader.h"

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
  explicit Census(gc::Range range);

  // The classes that were found, by id, the most bytes first.
  std::vector<Ranked> ranking() const;
  const Share& operator[](uint32_t class_id) const { return shares_[class_id]; }

 private:
  std::vector<Share> shares_ = std::vector<Share>(class_id_limit());
};

}  // namespace peep::vm
