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
    const auto first = static_cast<uint32_t>(start >> shift_) + 1, stop = static_cast<uint32_t>(end >> shift_) + 1;
    if (first == stop) return;
    if (row != latest_.row || first != latest_.first || stop != latest_.stop) replace_latest({row, first, stop, 0});
    latest_.bytes += static_cast<int64_t>(bytes);
  }

  // By row, at the earliest instant that has the most.
  std::vector<uint64_t> bytes_at_peak(size_t rows);

 private:
  static constexpr uint32_t kMostInstants = 1024;

  struct Key {
    uint32_t row, instant;
    bool operator==(const Key&) const = default;
  };

  // Neighbours in the heap mostly live alike.
  struct Span {
    uint32_t row, first, stop;
    int64_t bytes;
  };
  void replace_latest(const Span& next);

  unsigned shift_ = 12;
  Span latest_{};
  Numbering<Key, int64_t> changes_;
};

}  // namespace peep::vm::lifetimes
