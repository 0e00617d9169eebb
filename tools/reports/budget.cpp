#include "tools/reports/budget.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace peep::tools::reports {

std::optional<Budget> Budget::parse(std::string_view text) {
  if (text.ends_with('%')) text.remove_suffix(1);
  double percent = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, percent, std::chars_format::fixed);
  if (error != std::errc() || stop != end || !(percent >= 0 && percent <= 1e9)) return std::nullopt;
  Budget budget;
  budget.millionths_ = std::llround(percent * kMillion);
  return budget;
}

bool Budget::allows(int64_t before, int64_t after) const {
  return static_cast<__int128>(after - before) * 100 * kMillion <= static_cast<__int128>(before) * millionths_;
}

std::string Budget::text() const { return fmt::format("{}%", percent()); }

}  // namespace peep::tools::reports
