#include "tools/suite/verdict.h"

#include <algorithm>
#include <utility>

#include "tools/suite/baseline.h"

namespace peep::tools::suite {
namespace {

std::vector<ChangedCount> changes_between(const TestCounts& before, const TestCounts& after,
                                          const reports::Budgets& budgets) {
  std::vector<ChangedCount> changes;
  for (const bool is_setup : {false, true}) {
    for (size_t i = 0; i < kCountNames.size(); ++i) {
      const int64_t was = (is_setup ? before.setup : before.own)[i], is = (is_setup ? after.setup : after.own)[i];
      if (was != is) changes.push_back({i, is_setup, was, is, !budgets.of(kCountNames[i]).allows(was, is)});
    }
  }
  return changes;
}

Standing standing_after(const std::vector<ChangedCount>& changes) {
  if (std::ranges::any_of(changes, &ChangedCount::is_past_budget)) return Standing::grew;
  if (std::ranges::any_of(changes, [](const ChangedCount& change) { return change.after < change.before; })) {
    return Standing::improved;
  }
  return changes.empty() ? Standing::unchanged : Standing::within_budget;
}

}  // namespace

std::string ChangedCount::name() const { return std::string(is_setup ? kSetupPrefix : "").append(kCountNames[index]); }

TestVerdict judge_test(Result result, const std::optional<TestCounts>& before, const reports::Budgets& budgets) {
  TestVerdict test{.name = std::move(result.test.name),
                   .standing = Standing::new_,
                   .before = before,
                   .reason = std::move(result.reason),
                   .output = std::move(result.output),
                   .outside = std::move(result.outside),
                   .seconds = result.seconds,
                   .has_race = result.has_race,
                   .rerun = std::move(result.rerun)};
  if (result.outcome == Result::Outcome::failed) {
    test.standing = Standing::failed;
  } else if (result.outcome == Result::Outcome::skipped) {
    test.standing = Standing::skipped;
  } else {
    test.after = result.counts();
  }
  if (!test.before || !test.after) return test;
  test.changes = changes_between(*test.before, *test.after, budgets);
  test.standing = standing_after(test.changes);
  if (test.standing == Standing::grew) test.work = std::move(result.work);
  return test;
}

size_t Verdict::count(Standing standing) const { return std::ranges::count(tests, standing, &TestVerdict::standing); }

size_t Verdict::count_judged() const { return std::ranges::count_if(tests, &TestVerdict::is_judged); }

size_t Verdict::count_explored() const { return std::ranges::count_if(tests, &TestVerdict::is_explored); }

bool Verdict::fails(const TestVerdict& test) const {
  if (test.standing == Standing::failed) return true;
  return !is_update && test.standing <= (is_strict ? Standing::improved : Standing::grew);
}

bool Verdict::has_passed() const {
  return faults.empty() && std::ranges::none_of(tests, [&](const TestVerdict& test) { return fails(test); });
}

}  // namespace peep::tools::suite
