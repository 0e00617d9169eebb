#include "tools/suite/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "stats/plumbing/text.h"
#include "tools/suite/exploring.h"
#include "tools/suite/selection.h"
#include "tools/suite/suite_run.h"

namespace peep::tools::suite {
namespace {

// The suite's VMs have ended when it returns.
std::vector<Result> run_once(const GateSettings& gate, Verdict& verdict) {
  RunSettings settings = gate.run;
  // A search must not find what this run has left, and looks for races itself.
  explore::FileView files;
  if (gate.exploration) {
    settings.files = &files;
    settings.races = false;
    settings.ignored_races.clear();
  }
  std::vector<Result> results;
  std::optional<SuiteRun> suite(settings);
  suite->run([&](Result result) {
    result.work = {};
    // That one stands for the work between the tests of a class.
    if (!result.test.id.empty() || result.outcome == Result::Outcome::failed) results.push_back(std::move(result));
  });
  verdict.warnings = suite->warnings();
  for (const std::string& selector : suite->unmatched_selectors())
    verdict.faults.push_back(describe_unmatched(selector));
  suite.reset();
  files.undo_all();
  if (files.left_out()) {
    (verdict.is_strict ? verdict.faults : verdict.warnings).push_back(explore::describe_left_out(*files.left_out()));
  }
  std::ranges::sort(results, {}, [](const Result& result) { return result.test.name; });
  return results;
}

// Another test may have a class that this one's --only has not matched, and the suite's run has said if none has.
void add_warnings(Verdict& verdict, const std::string& name, const explore::Verdict& found) {
  for (const std::string& warning : found.warnings) {
    (verdict.is_strict ? verdict.faults : verdict.warnings).push_back(fmt::format("{}: {}", name, warning));
  }
}

}  // namespace

Verdict check_without_counts(const GateSettings& settings) {
  const Clock::time_point start = Clock::now();
  Verdict verdict{
      .is_strict = settings.is_strict, .judges_counts = false, .is_exploring = settings.exploration.has_value()};
  std::vector<Result> results = run_once(settings, verdict);
  const auto to_explore = std::ranges::count_if(results, is_to_explore);
  int explored = 0;
  for (Result& result : results) {
    std::optional<explore::Verdict> found;
    if (settings.exploration && is_to_explore(result)) {
      const std::string label =
          fmt::format("{} ({} of {}): ", stats::escape_for_terminal(result.test.name), ++explored, to_explore);
      found = explore_test(result, settings.run, *settings.exploration, label);
      result.seconds += found->findings.seconds;
      if (result.outcome == Result::Outcome::passed) add_warnings(verdict, result.test.name, *found);
    }
    TestVerdict& test = verdict.tests.emplace_back(judge_test(std::move(result), std::nullopt, {}));
    if (test.standing == Standing::new_) test.standing = Standing::passed;
    test.after.reset();
    test.exploration = std::move(found);
  }

  const bool has_result = verdict.count(Standing::failed) != 0 || !verdict.faults.empty();
  if (!has_result && verdict.count(Standing::passed) == 0) {
    verdict.faults.emplace_back("no test ran. Are the test classes in a folder of the class path?");
  } else if (!has_result && verdict.is_exploring && verdict.count_explored() == 0) {
    verdict.faults.emplace_back(explored == 0 ? "nothing was explored: no test started a thread"
                                              : "nothing was explored: see the warnings");
  }
  verdict.running_seconds = seconds_since(start);
  return verdict;
}

}  // namespace peep::tools::suite
