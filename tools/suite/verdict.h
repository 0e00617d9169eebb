// What `peep test` finds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/explore/verdict.h"
#include "tools/reports/budget.h"
#include "tools/suite/results.h"

namespace peep::tools::suite {

enum class Standing : uint8_t {
  failed,
  grew,
  missing,
  new_,
  improved,
  skipped,
  within_budget,
  unchanged,
  passed,  // where no count is judged
};
inline constexpr std::array<std::string_view, 9> kStandingNames = {
    "failed", "grew", "missing", "new", "improved", "skipped", "within_budget", "unchanged", "passed"};

struct ChangedCount {
  size_t index;  // in kCountNames
  bool is_setup;
  int64_t before, after;
  bool is_past_budget;

  std::string name() const;
};

inline constexpr std::string_view kNoEditKnown = "costly, and no edit is known";

struct BlamedLine {
  reports::Method method;
  int line;
  std::string_view evidence;  // a few words of Peep's own
  Counts counts;              // what it gained if the old classes ran, and otherwise all that it has now
};

struct TestVerdict {
  std::string name;
  Standing standing;
  std::optional<TestCounts> before{}, after{};
  std::vector<ChangedCount> changes{};
  std::string reason{}, output{};  // of a failure or a skip
  std::set<std::string> outside{};
  double seconds = 0;
  bool has_race = false;
  std::optional<Rerun> rerun{};     // if its first run failed
  std::vector<LineWork> work{};     // only if it grew
  std::vector<BlamedLine> lines{};  // the most to blame first
  std::optional<explore::Verdict> exploration{};

  bool is_judged() const { return before && after; }
  bool is_explored() const { return exploration && exploration->findings.why_unexplored().empty(); }
};

TestVerdict judge_test(Result result, const std::optional<TestCounts>& before, const reports::Budgets& budgets);

struct Verdict {
  enum class Evidence : uint8_t { none, summary, old_classes };

  reports::Budgets budgets{};
  bool is_strict = false;
  std::string baseline_path{};
  bool is_update = false;
  bool judges_counts = true, is_exploring = false;
  std::vector<TestVerdict> tests{};  // by name
  Evidence evidence = Evidence::none;
  std::vector<std::string> warnings{};
  std::vector<std::string> faults{};  // other reasons to fail, such as a selector that matched nothing
  double running_seconds = 0, comparing_seconds = 0;

  size_t count(Standing standing) const;
  size_t count_judged() const;
  size_t count_explored() const;
  bool fails(const TestVerdict& test) const;
  bool has_passed() const;
};

}  // namespace peep::tools::suite
