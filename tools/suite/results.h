// What became of tests, read from the notes of the fork that ran them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/suite/orders.h"

namespace peep::tools::suite {

struct TestCounts {
  Counts own{}, setup{};
  bool operator==(const TestCounts&) const = default;
};

// A test, or a template for some.
struct Test {
  std::string id, name, class_name;
  bool is_template = false;
};

// Numbers a name from its second use on.
class DistinctNames {
 public:
  std::string take(const std::string& name);

 private:
  std::map<std::string, size_t> uses_;
};

// What a test's @Explore says, as the annotation has it.
struct Mark {
  std::string seeds, time, tries, races, ignored_races, stall;
};

struct Result {
  enum class Outcome : uint8_t { passed, failed, skipped };

  Test test;
  Outcome outcome = Outcome::passed;
  std::string reason{}, output{};
  std::vector<LineWork> work{};  // each line once
  std::set<std::string> outside{};
  double seconds = 0;        // its share of its fork's real time
  bool has_threads = false;  // it has started one, or something before it in its fork has
  bool has_race = false;
  std::optional<Mark> mark{};
  std::vector<std::string> companions{};  // the ids of all that share its fork on purpose
  std::optional<Rerun> rerun{};           // if it failed
  bool had_company = false;               // of a test that was not asked for

  TestCounts counts() const;
};

// The fork ran this test alone, so its class's work is its set-up.
Result result_alone(const Test& test, const Reply& reply);

struct SharedResults {
  // A template is replaced by its invocations, unless it has failed or has none.
  std::vector<Result> results;
  std::vector<LineWork> work_between;
};
SharedResults results_together(const std::vector<Test>& tests, const Reply& reply);

}  // namespace peep::tools::suite
