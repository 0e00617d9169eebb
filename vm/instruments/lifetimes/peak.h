#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "vm/instruments/profiles/numbering.h"

namespace peep::vm::lifetimes {

// The live bytes of each row at evenly spaced instants. An object's death is learnt long after, so the instant of the
// peak is known only at the end. As the run goes on every other instant is dropped.
class Peak {
 public:
  // The first after this time. Drops instants if there are too many by then.
  uint64_t next_instant(uint64_t time);

  // The object was live at the instants in (start, end].
  void add(uint32_t row, uint64_t start, uint64_t end, size_t bytes) {
    const uint64_t first = (start >> shift_) + 1, stop = (end >> shift_) + 1;
    if (first == stop) return;
    changes_[{row, static_cast<uint32_t>(first)}] += static_cast<int64_t>(bytes);
    changes_[{row, static_cast<uint32_t>(stop)}] -= static_cast<int64_t>(bytes);
  }

  // By row, at the earliest instant that has the most.
  std::vector<uint64_t> bytes_at_peak(size_t rows);

 private:
  static constexpr uint32_t kMostInstants = 1024;

  struct Key {
    uint32_t row, instant;
    bool operator==(const Key&) const = default;
  };

  unsigned shift_ = 12;
  Numbering<Key, int64_t> changes_;
};

}  // namespace peep::vm::lifetimes
