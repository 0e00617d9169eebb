#include "tools/reports/budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "stats/plumbing/text.h"

namespace peep::tools::reports {
namespace {

std::string_view without_outer_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

[[noreturn]] void refuse_budgets(const std::string& reason, std::span<const std::string_view> count_names) {
  throw std::runtime_error(
      fmt::format("{}; the counts are {}", stats::escape_for_terminal(reason), fmt::join(count_names, ", ")));
}

}  // namespace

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

Budgets Budgets::parse(std::string_view text, std::span<const std::string_view> count_names) {
  Budgets budgets;
  bool has_others = false;
  for (size_t start = 0; start <= text.size();) {
    const std::string_view item = text.substr(start, text.find(',', start) - start);
    start += item.size() + 1;
    const size_t sign = item.find('=');
    const bool is_named = sign != std::string_view::npos;
    const std::optional<Budget> budget = Budget::parse(without_outer_spaces(is_named ? item.substr(sign + 1) : item));
    if (!budget) refuse_budgets(fmt::format("expected P% or COUNT=P%, such as 2%, not '{}'", item), count_names);
    if (!is_named) {
      if (std::exchange(has_others, true)) refuse_budgets("two percentages name no count", count_names);
      budgets.others_ = *budget;
      continue;
    }
    const std::string_view name = without_outer_spaces(item.substr(0, sign));
    if (std::ranges::count(count_names, name) == 0) {
      refuse_budgets(fmt::format("there is no count '{}'", name), count_names);
    }
    if (std::ranges::any_of(budgets.named_, [&](const auto& named) { return named.first == name; })) {
      refuse_budgets(fmt::format("'{}' has two budgets", name), count_names);
    }
    budgets.named_.emplace_back(name, *budget);
  }
  return budgets;
}

Budget Budgets::of(std::string_view count) const {
  for (const auto& [name, budget] : named_) {
    if (name == count) return budget;
  }
  return others_;
}

std::string Budgets::text() const {
  std::string text;
  for (const auto& [name, budget] : named_) text += fmt::format("{}={}, ", name, budget.text());
  return text + (named_.empty() ? "" : "others ") + others_.text();
}

}  // namespace peep::tools::reports
