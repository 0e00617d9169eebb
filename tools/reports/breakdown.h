// How a table adds up a profile's rows. It lists groups: lines, methods or classes. A group has parts, such as the
// classes that one line allocated, and its rank and its numbers are those of all its parts together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/reports/view.h"

namespace peep::tools::reports {

// What a breakdown tells apart in a row. The other members keep their defaults.
struct RowKey {
  Site site;
  int class_name = kNone;
  int via = kNone;
  bool linkage = false;
  int lock_kind = kNone;
  Site other_site;
  int waiter = kNone;
  int holder = kNone;
  int holder_stack = kNone;

  auto operator<=>(const RowKey&) const = default;  // NOLINT(modernize-use-nullptr): its hidden 0 is no pointer.
};

struct Group {
  struct Part {
    RowKey key;
    Amounts amounts;
  };

  RowKey key;
  Amounts amounts{};
  std::vector<Part> parts = {};  // The largest first.
};

class Breakdown {
 public:
  using Cells = std::vector<std::string>;

  Breakdown(const Report& report, const View& view, Grouping grouping)
      : report_(report), view_(view), grouping_(grouping) {}
  // Of the locks profile: who waited for whom, on each line.
  static Breakdown of_waits(const Report& report);

  std::string title() const;
  // Those that a table shows. The first decides the order.
  std::vector<size_t> measures() const;
  // Whether that measure's column has mean_age in its place.
  bool shows_mean(size_t measure) const {
    return view_.profile == kLifetimes && measure == kAge && view_.measure != kAge;
  }
  std::string heading(size_t measure) const {
    return std::string(shows_mean(measure) ? kMeanAge : view_.kind().measures[measure].name);
  }

  // Nothing for a row that is left out.
  std::optional<RowKey> part_of(const Row& row) const;
  RowKey group_of(const RowKey& part) const;
  // The largest first.
  std::vector<Group> groups() const;

  Cells group_headings() const;
  Cells group_cells(const RowKey& group) const;
  Cells part_headings() const;
  Cells part_cells(const RowKey& part) const;

 private:
  const Report& report_;
  View view_;
  Grouping grouping_;
  bool is_waits_ = false;
};

// The methods that called the innermost, the nearest first.
std::vector<std::string> callers_in(const Report& report, int stack);

// A view's tables: locks have a second, if any entry blocked.
std::vector<Breakdown> breakdowns_of(const Report& report, const View& view, Grouping grouping);

// How many parts a table lists for each group, given how many groups it lists.
size_t part_limit(size_t group_limit);

}  // namespace peep::tools::reports
