#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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

}  // namespace peep::tools::reports
