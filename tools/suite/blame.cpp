#include "tools/suite/blame.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "tools/reports/code_changes.h"

namespace peep::tools::suite {
namespace {

constexpr size_t kMostBlamedLines = 20, kMostCostlyLines = 3;

// Whether the line is in the part of the test, its own or its set-up, that is past the budget.
bool is_in_grown_part(const TestVerdict& test, const LineWork& line) {
  return std::ranges::any_of(test.changes, [&](const ChangedCount& change) {
    return change.is_past_budget && change.is_setup == line.is_setup;
  });
}

// Counts have different scales, so a line weighs its share of the growth in each, up to the whole.
double weight_of(const TestVerdict& test, const BlamedLine& line, bool is_capped) {
  double weight = 0;
  for (const ChangedCount& change : test.changes) {
    if (!change.is_past_budget) continue;
    const double share =
        static_cast<double>(line.counts[change.index]) / static_cast<double>(change.after - change.before);
    weight += std::max(0.0, is_capped ? std::min(share, 1.0) : share);
  }
  return weight;
}

void add_heaviest(TestVerdict& test, std::vector<BlamedLine> suspects, size_t most) {
  std::ranges::sort(suspects, {}, [&](const BlamedLine& line) {
    return std::tuple(-weight_of(test, line, true), -weight_of(test, line, false),
                      std::string_view(line.method.class_name), line.line);
  });
  if (suspects.size() > most) suspects.resize(most);
  test.lines.insert(test.lines.end(), suspects.begin(), suspects.end());
}

bool can_lines_explain_growth(const TestVerdict& test) {
  return std::ranges::all_of(test.changes, [&](const ChangedCount& change) {
    int64_t cost = 0;
    for (const BlamedLine& line : test.lines) cost += line.counts[change.index];
    return !change.is_past_budget || cost >= change.after - change.before;
  });
}

// As `peep diff` takes it, which can tell a line that has moved from one that has changed.
reports::Report as_report(const TestVerdict& test, const std::vector<LineWork>& work) {
  reports::Report report;
  std::map<const reports::Method*, int> indices;
  for (const reports::JudgedMeasure& judged : reports::kJudgedMeasures) report.profiles[judged.profile].emplace();
  for (const LineWork& line : work) {
    if (!is_in_grown_part(test, line)) continue;
    const auto [entry, is_new] = indices.try_emplace(line.method, indices.size());
    if (is_new) {
      report.methods.push_back(*line.method);
      report.stacks.push_back({reports::kNone, entry->second});
    }
    for (const reports::JudgedMeasure& judged : reports::kJudgedMeasures) {
      const size_t index = count_index(judged.name());
      if (index == kCountNames.size() || line.counts[index] == 0) continue;
      reports::Row row;
      row.stack = entry->second;
      row.line = line.line;
      row.amounts[judged.measure] = line.counts[index];
      report.profiles[judged.profile]->rows.push_back(row);
    }
  }
  return report;
}

}  // namespace

void blame_growth(TestVerdict& test, const std::vector<LineWork>& old_work) {
  std::vector<BlamedLine> suspects;
  for (const reports::CodeChange& change :
       reports::find_code_changes(as_report(test, old_work), as_report(test, test.work)).lines) {
    BlamedLine line{change.method, change.new_line, "grew", {}};
    for (size_t i = 0; i < reports::kJudgedMeasures.size(); ++i) {
      const size_t index = count_index(reports::kJudgedMeasures[i].name());
      if (index != kCountNames.size()) line.counts[index] = change.change(i);
    }
    if (weight_of(test, line, true) > 0) suspects.push_back(std::move(line));
  }
  add_heaviest(test, std::move(suspects), kMostBlamedLines);
}

void blame_edits(TestVerdict& test, const MethodSummary& before, const MethodSummary& after) {
  using Edit = MethodSummary::Edit;
  constexpr std::string_view kEvidence[] = {"", "edited", "its method lost lines", "not run before"};
  for (const Edit wanted : {Edit::line, Edit::lost_lines, Edit::not_run}) {
    std::vector<BlamedLine> suspects;
    for (const LineWork& line : test.work) {
      if (!is_in_grown_part(test, line) || after.edit_since(before, *line.method, line.line) != wanted) continue;
      suspects.push_back({*line.method, line.line, kEvidence[static_cast<size_t>(wanted)], line.counts});
    }
    add_heaviest(test, std::move(suspects), wanted == Edit::line ? kMostBlamedLines : kMostCostlyLines);
  }
  if (!can_lines_explain_growth(test)) blame_costs(test);
}

void blame_costs(TestVerdict& test) {
  std::vector<BlamedLine> suspects;
  for (const LineWork& line : test.work) {
    const BlamedLine costly{*line.method, line.line, kNoEditKnown, line.counts};
    const auto is_it = [&](const BlamedLine& other) {
      return other.line == line.line && other.method.class_name == line.method->class_name;
    };
    if (is_in_grown_part(test, line) && weight_of(test, costly, true) > 0 && std::ranges::none_of(test.lines, is_it))
      suspects.push_back(costly);
  }
  add_heaviest(test, std::move(suspects), kMostCostlyLines);
}

}  // namespace peep::tools::suite
