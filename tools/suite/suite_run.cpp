#include "tools/suite/suite_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "stats/plumbing/numbers.h"
#include "tools/suite/selection.h"

namespace peep::tools::suite {
namespace {

using Outcome = Result::Outcome;

// Each of a template's invocations makes the arguments of all, so to run them alone takes quadratic time.
constexpr size_t kMostInvocationsAlone = 2000;

}  // namespace

void SuiteRun::run(OnResult on_result) {
  on_result_ = std::move(on_result);
  const bool may_be_one_test = settings_.selectors.size() == 1 && settings_.selectors[0].find('#') != std::string::npos;
  lanes_.prepare(may_be_one_test ? 1 : settings_.jobs);
  plan(list_tests());
  finish_jobs();
  for (const Test& test : second_tries_) {
    add_alone(test, /*is_second_try=*/true);
    finish_jobs();
  }
  progress_.erase();
}

std::vector<SuiteRun::Found> SuiteRun::list_tests() {
  Fields order{"list"};
  std::ranges::transform(settings_.selectors, std::back_inserter(order), listing_scope);
  const Reply reply = lanes_.ask(order, "JUnit could not list the tests",
                                 [&] { progress_.update([] { return "looking for tests"; }); });
  std::vector<Found> found;
  DistinctNames names;
  for (const Note& note : reply.notes) {
    const Fields& fields = note.fields;
    if (fields[0] == "missing") throw std::runtime_error(describe_missing_jars(fields));
    if (fields[0] == "unloadable" && is_selected(settings_, fields.at(1))) {
      ++expected_;
      deliver({.test = {"", fields[1], fields[1]}, .outcome = Outcome::failed, .reason = fields.at(2)});
    }
    if (fields[0] != "found") continue;
    const Test test{fields.at(1), names.take(fields.at(2)), fields.at(3), !fields.at(5).empty()};
    found.push_back({test, fields.at(4), !fields.at(6).empty()});
  }
  return found;
}

void SuiteRun::plan(const std::vector<Found>& found) {
  std::set<std::string> shared_classes;
  for (const Found& one : found) {
    for (const std::vector<std::string>* patterns : {&settings_.excluded, &settings_.shared}) {
      for (const std::string& pattern : *patterns) {
        if (matches_test(pattern, one.test.name)) matched_patterns_.insert(pattern);
      }
    }
    const bool is_shared = one.is_shared || matches_any_test(settings_.shared, one.test.name);
    if (is_shared) shared_classes.insert(one.root_class);
  }
  std::map<std::string, std::vector<Test>> shared;
  std::map<std::string, Test> alone;  // a class's tests follow each other, and so teach the VM what the next needs
  for (const Found& one : found) {
    if (shared_classes.contains(one.root_class)) {
      if (!matches_any_test(settings_.excluded, one.test.name)) shared[one.root_class].push_back(one.test);
    } else if (is_partly_selected(settings_, one.test.name)) {
      alone.emplace(one.test.name, one.test);
    }
  }
  for (const auto& [class_name, tests] : shared) {
    const auto is_wanted = [&](const Test& test) { return is_partly_selected(settings_, test.name); };
    if (std::ranges::any_of(tests, is_wanted)) add_shared(tests, class_name);
  }
  for (const auto& [name, test] : alone) {
    ++expected_;
    test.is_template ? add_template(test) : add_alone(test);
  }
}

void SuiteRun::add_job(const char* kind, const std::vector<Test>& tests, Lanes::OnReply on_reply) {
  Fields order{kind, tests.front().class_name};
  for (const Test& test : tests) order.push_back(test.id);
  lanes_.add(std::move(order), [this, on_reply = std::move(on_reply)](Reply reply) {
    if (reply.unmatched && !unmatched_focus_) unmatched_focus_ = reply.unmatched;
    if (reply.unmatched)
      std::erase_if(*unmatched_focus_, [&](const auto& entry) { return !reply.unmatched->contains(entry); });
    on_reply(std::move(reply));
  });
}

void SuiteRun::add_alone(const Test& test, bool is_second_try) {
  add_job("run", {test}, [=, this](const Reply& reply) {
    Result result = result_alone(test, reply);
    const bool has_failed = result.outcome == Outcome::failed;
    if (has_failed && !is_second_try && settings_.jobs > 1 && !reply.is_out_of_time) {
      second_tries_.push_back(test);
      return;
    }
    if (is_second_try && !has_failed) {
      warnings_.insert(test.name +
                       " failed beside other jobs, and passed by itself. If tests share files or ports, use --jobs 1");
    }
    deliver(std::move(result));
  });
}

void SuiteRun::add_template(const Test& test) {
  add_job("enumerate", {test}, [=, this](const Reply& reply) {
    std::vector<Result> results = results_together({test}, reply).results;
    --expected_;
    if (results.size() > kMostInvocationsAlone) {
      warnings_.insert(
          fmt::format("{} has more than {} invocations, so they share one VM", test.name, kMostInvocationsAlone));
      return add_shared({test}, test.name);
    }
    for (Result& result : results) {
      if (!result.test.is_template && !is_selected(settings_, result.test.name)) continue;
      ++expected_;
      result.test.is_template ? deliver(std::move(result)) : add_alone(result.test);
    }
  });
}

void SuiteRun::add_shared(const std::vector<Test>& tests, const std::string& name) {
  expected_ += tests.size();
  add_job("run", tests, [=, this](const Reply& reply) {
    SharedResults all = results_together(tests, reply);
    const auto any_has = [&](Outcome outcome) {
      return std::ranges::count(all.results, outcome, &Result::outcome) != 0;
    };
    if (any_has(Outcome::passed) && !any_has(Outcome::failed) && !all.work_between.empty()) {
      all.results.push_back({.test = {"", name, name}, .work = std::move(all.work_between)});
    } else if (!any_has(Outcome::passed) && !any_has(Outcome::failed) && tests.front().name != name) {
      all.results.push_back({.test = {"", name, name}, .outcome = Outcome::skipped, .reason = "none of its tests ran"});
    }
    expected_ -= tests.size();
    for (Result& result : all.results) {
      if (result.outcome != Outcome::failed && !is_selected(settings_, result.test.name)) continue;
      std::ranges::transform(tests, std::back_inserter(result.companions), &Test::id);
      ++expected_;
      deliver(std::move(result));
    }
  });
}

void SuiteRun::deliver(Result result) {
  for (const std::string& selector : settings_.selectors) {
    if (is_path_selector(selector) || matches_test(selector, result.test.name)) matched_patterns_.insert(selector);
  }
  if (result.had_company) {
    warnings_.insert(result.test.class_name +
                     " has tests that JUnit cannot run alone, so their counts depend on each other");
  }
  ++delivered_;
  failed_ += result.outcome == Outcome::failed ? 1 : 0;
  on_result_(std::move(result));
}

void SuiteRun::finish_jobs() {
  lanes_.finish_jobs([&] {
    progress_.update([&] {
      return fmt::format("ran {} of {}{}", delivered_, stats::counted(expected_, "test"),
                         failed_ != 0 ? fmt::format(", and {} failed", failed_) : "");
    });
  });
}

std::vector<MethodPrints> SuiteRun::print_lines(const std::set<std::string>& class_names) {
  Fields order{"print"};
  order.insert(order.end(), class_names.begin(), class_names.end());
  return lanes_.ask(order, "the classes' lines could not be read", [] {}).prints;
}

SuiteRun::Whereabouts SuiteRun::locate(const std::set<std::string>& class_names) {
  Whereabouts found;
  if (class_names.empty()) return found;
  const bool selects_by_path = !settings_.selectors.empty() && !selects_by_name(settings_);
  Fields order{"locate"};
  order.insert(order.end(), class_names.begin(), class_names.end());
  for (const Note& note : lanes_.ask(order, "the classes could not be found", [] {}).notes) {
    const Fields& fields = note.fields;
    const auto has_it = [&](const std::string& path) {
      std::error_code unreachable;
      return std::filesystem::equivalent(path, fields.at(2), unreachable);
    };
    if (fields[0] == "missing") throw std::runtime_error(describe_missing_jars(fields));
    if (fields[0] == "unloadable") found.unloadable[fields.at(1)] = fields.at(2);
    if (fields[0] == "located" && selects_by_path && std::ranges::none_of(settings_.selectors, has_it)) {
      found.elsewhere.insert(fields[1]);
    }
  }
  return found;
}

std::vector<std::string> SuiteRun::unmatched_selectors() const {
  std::vector<std::string> unmatched;
  std::ranges::copy_if(settings_.selectors, std::back_inserter(unmatched),
                       [&](const std::string& selector) { return !matched_patterns_.contains(selector); });
  return unmatched;
}

std::vector<std::string> SuiteRun::warnings() const {
  std::vector<std::string> all(warnings_.begin(), warnings_.end());
  for (const std::string& entry : unmatched_focus_.value_or(std::set<std::string>()))
    all.push_back(entry + " matched no class");
  // Only the selected tests have been listed.
  if (selects_by_name(settings_)) return all;
  for (const auto& [option, patterns] :
       {std::pair("--exclude", settings_.excluded), std::pair("--shared", settings_.shared)}) {
    for (const std::string& pattern : patterns) {
      if (!matched_patterns_.contains(pattern)) all.push_back(fmt::format("{} {} matched no test", option, pattern));
    }
  }
  return all;
}

}  // namespace peep::tools::suite
