// What `peep diff` finds, and its verdict.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/reports/budget.h"
#include "tools/reports/code_changes.h"

namespace peep::tools::reports {

struct CountChange {
  std::string_view scope;             // "region", "monitored code", "counter" and so on.
  std::optional<std::string> region;  // In the scopes that have one.
  std::string_view count;
  std::optional<int64_t> before;
  std::optional<int64_t> after;
  bool past_budget = false;
};

struct Comparison {
  Budgets budgets;
  std::vector<CountChange> judged;      // Changed or not; those past the budget first.
  std::vector<CountChange> not_judged;  // Only those that changed.
  // What grew in any count comes first, the most to blame on top. Then what only shrank, the most on top.
  std::vector<CodeChange> methods;
  std::vector<CodeChange> lines;
  std::vector<std::string> warnings;  // Safe to print.

  size_t count_past_budget() const;
};

// The counts that can have a budget.
std::vector<std::string_view> judged_count_names();

// A Peep that counted no time waited counted no semaphore, latch or StampedLock either. If just one of the reports is
// of that age, this drops those from the other.
void keep_shared_lock_kinds(Report& one, Report& other);

Comparison compare_reports(const Report& before, const Report& after, const Budgets& budgets);

bool grew(const CodeChange& change);

}  // namespace peep::tools::reports
