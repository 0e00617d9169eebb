#include "tools/reports/line_matching.h"

#include <algorithm>
#include <cstddef>

namespace peep::tools::reports {
namespace {

// Past this the table is too large, and no line is matched here.
constexpr size_t kMostCells = size_t{16} << 20;

// Two lines that grew in place outweigh one whose counts happen to equal its neighbour's old ones.
// The same number only breaks a tie.
int likeness(const LinePrint& before, const LinePrint& after) {
  const int score = before.counts == after.counts ? 12 : before.actions == after.actions ? 8 : 2;
  return score + (before.number == after.number ? 1 : 0);
}

}  // namespace

// Finds the heaviest common subsequence.
std::vector<int> match_lines(const std::vector<LinePrint>& before, const std::vector<LinePrint>& after) {
  std::vector<int> matches(after.size(), -1);
  if (before.size() * after.size() > kMostCells) return matches;
  const size_t width = after.size() + 1;
  std::vector<int> scores((before.size() + 1) * width);
  const auto best = [&](size_t i, size_t j) -> int& {
    return scores[i * width + j];
  };  // For the lines from i and j on.
  const auto paired = [&](size_t i, size_t j) { return likeness(before[i], after[j]) + best(i + 1, j + 1); };
  for (size_t i = before.size(); i-- > 0;) {
    for (size_t j = after.size(); j-- > 0;) best(i, j) = std::max({paired(i, j), best(i + 1, j), best(i, j + 1)});
  }
  for (size_t i = 0, j = 0; i < before.size() && j < after.size();) {
    if (best(i, j) == paired(i, j)) {
      matches[j++] = static_cast<int>(i++);
    } else if (best(i, j) == best(i + 1, j)) {
      ++i;
    } else {
      ++j;
    }
  }
  return matches;
}

}  // namespace peep::tools::reports
