// What is kept beside a baseline to explain growth: for each method of each class that the tests ran, a short hash of
// each of its lines.
//
// It has no counts. Those of each test would be a hundred times the baseline's size, and those of the suite would
// change with every new test.
#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "tools/suite/orders.h"

namespace peep::tools::suite {

class MethodSummary {
 public:
  enum class Edit : uint8_t {
    none,
    line,        // it is new, or not what it was
    lost_lines,  // its method has lost some, and gained none
    not_run,     // no test ran anything of its class
  };

  // The summary of that baseline lies there.
  static std::string path_beside(const std::string& baseline_path) { return baseline_path + ".methods"; }

  MethodSummary() = default;
  explicit MethodSummary(const std::vector<MethodPrints>& prints);
  // Throws std::runtime_error.
  static MethodSummary read(const std::string& path);
  std::string text() const;

  // Its classes take the place of those here.
  void update(const MethodSummary& newer);

  // For a line of one of the methods that this was made from.
  Edit edit_since(const MethodSummary& older, const reports::Method& method, int line) const;

 private:
  // Names have no serial numbers, so a class's lambdas are one method, and its anonymous classes are one class.
  using Hashes = std::multiset<std::string>;
  using Methods = std::map<std::string, Hashes>;

  std::map<std::string, Methods> classes_;
  std::multimap<std::tuple<std::string, std::string, int>, std::string> lines_;  // by real names, and not stored
};

}  // namespace peep::tools::suite
