#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace peep::tools::reports {

// How much a count may grow, as a percentage. It is kept in integers, so that growth right at the limit passes.
class Budget {
 public:
  // Takes "5%", "0.25%" or "5", and rounds it to six decimals.
  static std::optional<Budget> parse(std::string_view text);

  // No percentage of 0 allows any growth.
  bool allows(int64_t before, int64_t after) const;

  double percent() const { return static_cast<double>(millionths_) / kMillion; }
  std::string text() const;

 private:
  static constexpr int64_t kMillion = 1'000'000;

  int64_t millionths_ = 0;  // Of one percent.
};

// A budget for each count. Unless it is told otherwise, that is 0%.
class Budgets {
 public:
  // Takes a list such as "bytes=0%,bytecodes=2%", in which a bare percentage is for the counts that are not named.
  // Throws std::runtime_error with the reason.
  static Budgets parse(std::string_view text, std::span<const std::string_view> count_names);

  Budget of(std::string_view count) const;
  Budget others() const { return others_; }
  bool has_named() const { return !named_.empty(); }
  // "0%", or "bytes=0%, bytecodes=2%, others 0%".
  std::string text() const;

 private:
  std::vector<std::pair<std::string, Budget>> named_;
  Budget others_;
};

}  // namespace peep::tools::reports
