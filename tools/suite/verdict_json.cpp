#include <nlohmann/json.hpp>

#include "tools/suite/baseline.h"
#include "tools/suite/verdict_text.h"

namespace peep::tools::suite {
namespace {

using nlohmann::json;

void add_named_counts(json& object, const Counts& counts, std::string_view prefix = {}) {
  for (size_t i = 0; i < counts.size(); ++i) object[std::string(prefix).append(kCountNames[i])] = counts[i];
}

json counts_json(const std::optional<TestCounts>& counts) {
  json object;
  if (!counts) return object;
  add_named_counts(object, counts->own);
  add_named_counts(object, counts->setup, kSetupPrefix);
  return object;
}

json test_json(const TestVerdict& test) {
  json object = {{"name", test.name},
                 {"verdict", kStandingNames[static_cast<size_t>(test.standing)]},
                 {"old", counts_json(test.before)},
                 {"new", counts_json(test.after)},
                 {"seconds", test.seconds}};
  for (const ChangedCount& change : test.changes) {
    if (change.is_past_budget) object["past_budget"].push_back(change.name());
  }
  for (const BlamedLine& line : test.lines) {
    json item = {{"method", line.method.full_name()},
                 {"descriptor", line.method.descriptor},
                 {"file", line.method.file},
                 {"line", line.line},
                 {"evidence", line.evidence}};
    add_named_counts(item["counts"], line.counts);
    object["lines"].push_back(std::move(item));
  }
  if (test.exploration) object["exploration"] = test.exploration->json();
  if (!test.reason.empty()) object["reason"] = test.reason;
  if (!test.output.empty()) object["output"] = test.output;
  if (!test.outside.empty()) object["outside"] = test.outside;
  return object;
}

}  // namespace

std::string verdict_as_json(const Verdict& verdict) {
  const json evidence[] = {nullptr, "summary", "old_classes"};
  json object = {{"passed", verdict.has_passed()},
                 {"updated", verdict.is_update && verdict.faults.empty()},
                 {"baseline", verdict.baseline_path},
                 {"judged", verdict.count_judged()},
                 {"explored", verdict.count_explored()},
                 {"lines_from", evidence[static_cast<size_t>(verdict.evidence)]},
                 {"errors", verdict.faults},
                 {"warnings", verdict.warnings},
                 {"seconds", {{"running", verdict.running_seconds}, {"comparing", verdict.comparing_seconds}}},
                 {"tests", json::array()}};
  for (const std::string_view count : kCountNames)
    object["budget_percent"][std::string(count)] = verdict.budgets.of(count).percent();
  for (size_t i = 0; i < kStandingNames.size(); ++i) {
    object["totals"][std::string(kStandingNames[i])] = verdict.count(static_cast<Standing>(i));
  }
  for (const TestVerdict& test : verdict.tests) object["tests"].push_back(test_json(test));
  return object.dump(2, ' ', true, json::error_handler_t::replace) + "\n";
}

}  // namespace peep::tools::suite
