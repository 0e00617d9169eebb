#include "vm/instruments/lifetimes/peak.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace peep::vm::lifetimes {

void Peak::replace_latest(const Span& next) {
  const Span span = std::exchange(latest_, next);
  if (span.bytes == 0) return;
  changes_[{span.row, span.first}] += span.bytes;
  changes_[{span.row, span.stop}] -= span.bytes;
}

uint64_t Peak::next_instant(uint64_t time) {
  for (; time >> shift_ >= kMostInstants; ++shift_) {
    replace_latest({});
    for (const auto& [key, change] : std::exchange(changes_, {})) {
      if (change != 0) changes_[{key.row, (key.instant + 1) / 2}] += change;
    }
  }
  return ((time >> shift_) + 1) << shift_;
}

std::vector<uint64_t> Peak::bytes_at_peak(size_t rows) {
  replace_latest({});
  std::vector<int64_t> totals(kMostInstants + 1);
  for (const auto& [key, change] : changes_) totals.at(key.instant) += change;
  std::partial_sum(totals.begin(), totals.end(), totals.begin());
  const auto peak = std::ranges::max_element(totals) - totals.begin();
  std::vector<uint64_t> bytes(rows);
  for (const auto& [key, change] : changes_) bytes[key.row] += key.instant <= peak ? change : 0;
  return bytes;
}

}  // namespace peep::vm::lifetimes
