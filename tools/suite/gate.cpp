#include "tools/suite/gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "stats/options/counting_rules.h"
#include "stats/plumbing/numbers.h"
#include "stats/plumbing/output_file.h"
#include "stats/plumbing/text.h"
#include "tools/suite/baseline.h"
#include "tools/suite/blame.h"
#include "tools/suite/check.h"
#include "tools/suite/selection.h"
#include "tools/suite/suite_run.h"
#include "tools/suite/text_lines.h"

namespace peep::tools::suite {
namespace {

std::string describe_focus(const std::vector<std::string>& only, const std::vector<std::string>& skip) {
  std::string text;
  if (!only.empty()) text += fmt::format(" --only {}", fmt::join(only, ","));
  if (!skip.empty()) text += fmt::format(" --skip {}", fmt::join(skip, ","));
  return text.empty() ? "no --only or --skip" : text.substr(1);
}

void add_classes(std::set<std::string>& names, const std::vector<LineWork>& work) {
  const reports::Method* last = nullptr;
  for (const LineWork& line : work) {
    if (std::exchange(last, line.method) != line.method) names.insert(line.method->class_name);
  }
}

class Gate {
 public:
  explicit Gate(GateSettings settings) : settings_(std::move(settings)) {
    verdict_.budgets = settings_.budgets;
    verdict_.is_strict = settings_.is_strict;
    verdict_.is_update = settings_.is_update;
    verdict_.baseline_path = settings_.baseline_path;
  }

  Verdict run() {
    const Clock::time_point start = Clock::now();
    if (!settings_.exploration) open_baseline();
    if (settings_.exploration || (settings_.run.races && !has_baseline_ && !settings_.needs_baseline)) {
      return check_without_counts(settings_);
    }
    const Clock::time_point running = Clock::now();
    if (settings_.run.races) look_for_races();
    SuiteRun suite(settings_.run);
    suite.run([&](Result result) { take(std::move(result)); });
    while (!failed_with_detector_.empty()) take(failed_with_detector_.begin()->second);
    verdict_.running_seconds = seconds_since(running);

    verdict_.warnings = suite.warnings();
    for (const std::string& selector : suite.unmatched_selectors()) {
      if (!settings_.is_update || !names_old_test(selector)) verdict_.faults.push_back(describe_unmatched(selector));
    }
    add_missing_tests(suite);
    if (!is_whole_suite_) check_focus();
    std::ranges::sort(verdict_.tests, {}, &TestVerdict::name);
    check_that_it_is_earned();
    check_condition(baseline_.conditions.jdk, settings_.run.jdk.version, "JDK");
    check_condition(baseline_.conditions.rules, fmt::format("{}.{}", stats::kIntrinsicsVersion, stats::kLinkageVersion),
                    "Peep's counting rules");
    if (settings_.is_update && verdict_.faults.empty()) update_files(suite);
    if (!settings_.is_update && verdict_.count(Standing::grew) != 0) explain_growth(suite);
    verdict_.comparing_seconds = seconds_since(start) - verdict_.running_seconds;
    return std::move(verdict_);
  }

 private:
  void open_baseline() {
    const std::string& path = settings_.baseline_path;
    if (settings_.is_update) stats::OutputFile::check(path);
    RunSettings& run = settings_.run;
    std::ranges::sort(run.only);
    std::ranges::sort(run.skip);
    std::error_code unreachable;
    has_baseline_ = std::filesystem::exists(path, unreachable) || unreachable;
    if (has_baseline_) baseline_ = read_baseline(path);
    const Conditions& old = old_conditions_ = baseline_.conditions;
    if (run.only.empty() && run.skip.empty()) std::tie(run.only, run.skip) = std::tie(old.only, old.skip);
    if (!settings_.is_update || !is_whole_suite_) check_focus();
  }

  void check_focus() const {
    const RunSettings& run = settings_.run;
    const Conditions& old = baseline_.conditions;
    if (!has_baseline_ || (run.only == old.only && run.skip == old.skip)) return;
    throw std::runtime_error(stats::escape_for_terminal(
        fmt::format("{} was made with {}, and cannot be compared with {}. To change that, --update all the tests",
                    settings_.baseline_path, describe_focus(old.only, old.skip), describe_focus(run.only, run.skip))));
  }

  // The detector moves the schedule, and so the counts. It has a run to itself.
  void look_for_races() {
    SuiteRun(settings_.run).run([&](const Result& result) {
      if (result.outcome == Result::Outcome::failed) failed_with_detector_.emplace(result.test.name, result);
    });
    settings_.run.races = false;
    settings_.run.ignored_races.clear();
  }

  void take(Result result) {
    if (auto failed = failed_with_detector_.extract(result.test.name)) result = std::move(failed.mapped());
    const auto old = baseline_.tests.find(result.test.name);
    if (settings_.is_update) add_classes(classes_run_, result.work);
    verdict_.tests.push_back(judge_test(std::move(result),
                                        old != baseline_.tests.end() ? std::optional(old->second.counts) : std::nullopt,
                                        settings_.budgets));
  }

  bool names_old_test(const std::string& selector) const {
    return std::ranges::any_of(baseline_.tests, [&](const auto& entry) { return matches_test(selector, entry.first); });
  }

  void add_missing_tests(SuiteRun& suite) {
    std::set<std::string> seen, skipped, failed_classes, classes;
    for (const TestVerdict& test : verdict_.tests) {
      seen.insert(test.name);
      if (test.standing == Standing::skipped) skipped.insert(test.name);
      if (test.standing == Standing::failed) failed_classes.emplace(class_in(test.name));
    }
    std::vector<std::string> unseen;
    for (const auto& [name, entry] : baseline_.tests) {
      // A failure, or a template that is skipped, may be why JUnit did not get as far as this test.
      const auto is_in = [&name = name](const std::string& failed) { return matches_test(failed, name); };
      if (seen.contains(name) || !is_selected(settings_.run, name) || std::ranges::any_of(failed_classes, is_in) ||
          skipped.contains(template_of(name))) {
        continue;
      }
      unseen.push_back(name);
      classes.emplace(class_in(name));
    }
    const SuiteRun::Whereabouts found = suite.locate(classes);
    is_whole_suite_ = is_whole_suite_ && found.elsewhere.empty();
    for (const std::string& name : unseen) {
      const std::string class_name(class_in(name));
      if (found.elsewhere.contains(class_name)) continue;
      const auto fault = found.unloadable.find(class_name);
      const bool is_broken = fault != found.unloadable.end();
      verdict_.tests.push_back({.name = name,
                                .standing = is_broken ? Standing::failed : Standing::missing,
                                .before = baseline_.tests.at(name).counts,
                                .reason = is_broken ? fault->second : ""});
    }
  }

  void check_that_it_is_earned() {
    const auto has_counts = [&](const TestVerdict& test) {
      return test.after && *test.after != TestCounts{} && (settings_.is_update || test.before);
    };
    const std::vector<TestVerdict>& tests = verdict_.tests;
    const bool only_drops = settings_.is_update && !is_whole_suite_ && verdict_.count(Standing::missing) != 0;
    if (std::ranges::any_of(tests, has_counts) || only_drops || !verdict_.faults.empty()) return;
    const auto has_run = [](const TestVerdict& test) { return test.after.has_value(); };
    std::string why = "the tests ran no monitored code. See --only and --skip";
    if (verdict_.count(Standing::failed) != 0 && std::ranges::none_of(tests, has_run)) {
      why = "no test passed";
    } else if (std::ranges::none_of(tests, has_run)) {
      why = "no test ran. Are the test classes in a folder of the class path?";
    } else if (!settings_.is_update && verdict_.count_judged() == 0) {
      why = fmt::format("{} {}. Run `peep test --update`", settings_.baseline_path,
                        has_baseline_ ? "has none of these tests" : "does not exist");
    }
    verdict_.faults.push_back("nothing was judged: " + why);
  }

  void check_condition(std::string& old, const std::string& now, std::string_view what) {
    if (old.empty() || (settings_.is_update && is_whole_suite_)) old = now;
    if (old == now) return;
    verdict_.warnings.push_back(fmt::format("{} was made with {} {}, and this run has {}, so the counts may differ",
                                            settings_.baseline_path, what, old, now));
  }

  // It only explains, so a fault in it is no reason to stop.
  std::optional<MethodSummary> read_summary() {
    try {
      return MethodSummary::read(MethodSummary::path_beside(settings_.baseline_path));
    } catch (const std::runtime_error& error) {
      if (has_baseline_)
        verdict_.warnings.push_back(fmt::format("the summary by method is of no use: {}", error.what()));
      return std::nullopt;
    }
  }

  void update_files(SuiteRun& suite) {
    baseline_.conditions.only = settings_.run.only;
    baseline_.conditions.skip = settings_.run.skip;
    size_t rewritten = 0;
    for (const TestVerdict& test : verdict_.tests) {
      if (test.after) baseline_.tests[test.name].counts = *test.after;
      rewritten += test.after ? 1 : 0;
      if (test.standing == Standing::missing) baseline_.tests.erase(test.name);
    }
    const size_t kept = baseline_.tests.size() - rewritten;
    if (kept != 0 && baseline_.conditions != old_conditions_) {
      verdict_.warnings.push_back(fmt::format(
          "the JDK, the rules, --only or --skip have changed, but {} did not run or pass, and kept the old counts",
          stats::counted(kept, "test")));
    }
    MethodSummary summary = kept == 0 ? MethodSummary() : read_summary().value_or(MethodSummary());
    summary.update(MethodSummary(suite.print_lines(classes_run_)));
    stats::write_file(MethodSummary::path_beside(settings_.baseline_path),
                      baseline_.has_crlf ? with_crlf(summary.text()) : summary.text());
    stats::write_file(settings_.baseline_path, baseline_text(baseline_));
  }

  void explain_growth(SuiteRun& suite) {
    std::map<std::string, TestVerdict*> grown;
    for (TestVerdict& test : verdict_.tests) {
      if (test.standing == Standing::grew) grown[test.name] = &test;
    }
    try {
      if (!settings_.old_class_path.empty()) return compare_with_old_classes(grown);
    } catch (const std::runtime_error& error) {
      verdict_.warnings.push_back(fmt::format("--old-cp is of no use: {}", error.what()));
      for (const auto& [name, test] : grown) test->lines.clear();
    }
    const std::optional<MethodSummary> before = read_summary();
    if (!before) {
      for (const auto& [name, test] : grown) blame_costs(*test);
      return;
    }
    std::set<std::string> classes;
    for (const auto& [name, test] : grown) add_classes(classes, test->work);
    const MethodSummary after(suite.print_lines(classes));
    for (const auto& [name, test] : grown) blame_edits(*test, *before, after);
    verdict_.evidence = Verdict::Evidence::summary;
  }

  void compare_with_old_classes(std::map<std::string, TestVerdict*> grown) {
    RunSettings old = settings_.run;
    old.class_path = settings_.old_class_path;
    old.selectors.clear();
    for (const auto& [name, test] : grown) old.selectors.push_back(name);
    size_t unlike = 0;
    SuiteRun(old).run([&](const Result& result) {
      const auto found = grown.find(result.test.name);
      if (found == grown.end() || result.outcome != Result::Outcome::passed) return;
      unlike += result.counts() != found->second->before ? 1 : 0;
      blame_growth(*found->second, result.work);
      grown.erase(found);
    });
    verdict_.evidence = Verdict::Evidence::old_classes;
    if (unlike + grown.size() == 0) return;
    verdict_.warnings.push_back(
        fmt::format("the old classes do not give the baseline's counts for {}, so the baseline was not made from them",
                    stats::counted(unlike + grown.size(), "test")));
  }

  GateSettings settings_;
  Baseline baseline_;
  Conditions old_conditions_;
  bool has_baseline_ = false;
  bool is_whole_suite_ = !selects_by_name(settings_.run);  // until the baseline shows tests in other folders
  std::set<std::string> classes_run_;
  std::map<std::string, Result> failed_with_detector_;
  Verdict verdict_;
};

}  // namespace

Verdict run_gate(GateSettings settings) { return Gate(std::move(settings)).run(); }

}  // namespace peep::tools::suite
