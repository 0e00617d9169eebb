// Finds the tests that the settings select, and runs each in a fork of its own.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/plumbing/progress.h"
#include "tools/suite/lanes.h"
#include "tools/suite/results.h"

namespace peep::tools::suite {

// Failures, other than those of tests, are thrown as std::runtime_error.
class SuiteRun {
 public:
  using OnResult = std::function<void(Result)>;

  explicit SuiteRun(RunSettings settings) : settings_(std::move(settings)), lanes_(settings_) {}

  // Results come in no particular order, and each name once.
  void run(OnResult on_result);
  std::vector<MethodPrints> print_lines(const std::set<std::string>& class_names);
  struct Whereabouts {
    std::set<std::string> elsewhere;  // on the class path, but not in the folders and jars that are selected
    std::map<std::string, std::string> unloadable;  // with the reason
  };
  Whereabouts locate(const std::set<std::string>& class_names);

  // These two are for after the run.
  std::vector<std::string> unmatched_selectors() const;
  std::vector<std::string> warnings() const;

 private:
  struct Found {
    Test test;
    std::string root_class;  // the one that JUnit starts from: its suite, or the class that it is nested in
    bool is_shared;
  };

  std::vector<Found> list_tests();
  void plan(const std::vector<Found>& found);
  void add_job(const char* kind, const std::vector<Test>& tests, Lanes::OnReply on_reply);
  void add_alone(const Test& test, bool is_second_try = false);
  void add_template(const Test& test);
  // The work between them goes by that name.
  void add_shared(const std::vector<Test>& tests, const std::string& name);
  void deliver(Result result);
  void finish_jobs();

  RunSettings settings_;
  Lanes lanes_;
  Progress progress_;
  OnResult on_result_;
  size_t expected_ = 0, delivered_ = 0, failed_ = 0;
  std::vector<Test> second_tries_;
  std::set<std::string> matched_patterns_, warnings_;
  std::optional<std::set<std::string>> unmatched_focus_;
};

}  // namespace peep::tools::suite
