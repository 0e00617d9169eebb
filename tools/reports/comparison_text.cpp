#include "tools/reports/comparison_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "stats/plumbing/text.h"
#include "tools/reports/table.h"

namespace peep::tools::reports {
namespace {

using nlohmann::json;

std::string verdict(const Comparison& comparison) {
  const size_t judged = comparison.judged.size();
  if (judged == 0) return "Nothing to judge.";
  const size_t past = comparison.count_past_budget();
  std::string limit = comparison.budgets.text();
  if (comparison.budgets.has_named()) limit = "allowed (" + limit + ")";
  return fmt::format("{}: {} of {} counts grew by more than {}.", past > 0 ? "Past the budget" : "Within the budget",
                     past > 0 ? std::to_string(past) : "none", judged, limit);
}

std::string signed_text(int64_t change) { return change == 0 ? "" : fmt::format("{:+}", change); }

Table counts_table(const char* title, const std::vector<CountChange>& changes) {
  using enum Table::Kind;
  Table table{title,
              {{"scope", words},
               {"region", name},
               {"count", words},
               {"old", number},
               {"new", number},
               {"change", number},
               {"percent", number},
               {"verdict", words}}};
  const auto text = [](std::optional<int64_t> count) { return count ? std::to_string(*count) : "none"; };
  for (const CountChange& change : changes) {
    if (change.before == change.after) continue;
    const bool in_both = change.before && change.after;
    table.rows.push_back(
        {std::string(change.scope), change.region.value_or(""), std::string(change.count), text(change.before),
         text(change.after), in_both ? signed_text(*change.after - *change.before) : "",
         in_both ? percent_change(*change.before, *change.after) : "", change.past_budget ? "past the budget" : ""});
  }
  return table;
}

// Those that grew, or those that only shrank.
std::span<const CodeChange> part_of(const std::vector<CodeChange>& changes, bool growing) {
  const auto split = std::ranges::partition_point(changes, grew);
  return growing ? std::span(changes.begin(), split) : std::span(split, changes.end());
}

std::string changed_position(const CodeChange& change) {
  if (change.new_line == kNone && change.old_line != kNone) {
    return source_position(change.method.file, change.old_line) + " (old)";
  }
  return source_position(change.method.file, change.new_line);
}

Table code_table(const char* title, std::span<const CodeChange> changes, size_t limit) {
  Table table{title, {}};
  for (const JudgedMeasure& measure : kJudgedMeasures) {
    table.columns.push_back({std::string(measure.name()), Table::Kind::number});
  }
  for (const char* heading : {"method", "line", "mostly"}) table.columns.push_back({heading, Table::Kind::name});
  const auto add_row = [&](std::span<const CodeChange> sum_of, std::initializer_list<std::string> names) {
    std::vector<std::string>& row = table.rows.emplace_back();
    for (size_t i = 0; i < kJudgedMeasures.size(); ++i) {
      int64_t sum = 0;
      for (const CodeChange& change : sum_of) sum += change.change(i);
      row.push_back(signed_text(sum));
    }
    row.insert(row.end(), names);
  };
  const size_t listed = std::min(limit, changes.size());
  for (const CodeChange& change : changes.first(listed)) {
    const bool has_line = change.old_line != kNone || change.new_line != kNone;
    add_row({&change, 1}, {change.method.full_name(), has_line ? changed_position(change) : "", change.cause});
  }
  if (listed < changes.size()) add_row(changes.subspan(listed), {fmt::format("({} more)", changes.size() - listed)});
  return table;
}

std::vector<Table> judged_tables(const Comparison& comparison, size_t limit) {
  return {counts_table("judged counts that changed", comparison.judged),
          code_table("lines that grew", part_of(comparison.lines, true), limit),
          code_table("methods that grew", part_of(comparison.methods, true), limit),
          code_table("lines that shrank", part_of(comparison.lines, false), limit),
          code_table("methods that shrank", part_of(comparison.methods, false), limit)};
}

Table not_judged_table(const Comparison& comparison) {
  return counts_table("other changes, not judged", comparison.not_judged);
}

// Counts that are not judged have no budgets.
json count_changes_json(const std::vector<CountChange>& changes, const Budgets* budgets) {
  const auto number = [](std::optional<int64_t> count) { return count ? json(*count) : json(); };
  json list = json::array();
  for (const CountChange& change : changes) {
    json& item = list.emplace_back(json{{"scope", change.scope},
                                        {"count", change.count},
                                        {"old", number(change.before)},
                                        {"new", number(change.after)}});
    if (change.region) item["region"] = *change.region;
    if (budgets == nullptr) continue;
    item["budget_percent"] = budgets->of(change.count).percent();
    item["past_budget"] = change.past_budget;
  }
  return list;
}

json code_changes_json(const std::vector<CodeChange>& changes, size_t limit) {
  json list = json::array();
  for (const bool growing : {true, false}) {
    const std::span<const CodeChange> part = part_of(changes, growing);
    for (const CodeChange& change : part.first(std::min(limit, part.size()))) {
      const Method& method = change.method;
      json& item = list.emplace_back(
          json{{"method", method.full_name()}, {"descriptor", method.descriptor}, {"file", method.file}});
      if (change.old_line != kNone) item["old_line"] = change.old_line;
      if (change.new_line != kNone) item["line"] = change.new_line;
      if (!change.cause.empty()) item["mostly"] = change.cause;
      for (size_t i = 0; i < kJudgedMeasures.size(); ++i) {
        if (change.change(i) == 0) continue;
        item["counts"][kJudgedMeasures[i].name()] = {{"old", change.before[i]}, {"new", change.after[i]}};
      }
    }
  }
  return list;
}

}  // namespace

std::string comparison_as_text(const Comparison& comparison, size_t limit) {
  std::vector<Table> tables = judged_tables(comparison, limit);
  tables.push_back(not_judged_table(comparison));
  const std::string text = to_plain_text(tables);
  return verdict(comparison) + (text.empty() ? "\n" : "\n\n" + text);
}

std::string comparison_as_markdown(const Comparison& comparison, size_t limit) {
  std::string text = "### " + verdict(comparison) + "\n";
  if (!comparison.warnings.empty()) {
    // They hold names. No line of the block can start with a fence, so none of it is markup.
    text += fmt::format("\n```text\nwarning: {}\n```\n", fmt::join(comparison.warnings, "\nwarning: "));
  }
  for (const Table& table : judged_tables(comparison, limit)) text += to_markdown(table);
  if (!comparison.not_judged.empty()) {
    text += "\n<details><summary>Not judged</summary>\n" + to_markdown(not_judged_table(comparison)) + "\n</details>\n";
  }
  return text;
}

std::string comparison_as_json(const Comparison& comparison, size_t limit) {
  const json object = {{"past_budget", comparison.count_past_budget() > 0},
                       {"max_increase_percent", comparison.budgets.others().percent()},
                       {"warnings", comparison.warnings},
                       {"judged", count_changes_json(comparison.judged, &comparison.budgets)},
                       {"not_judged", count_changes_json(comparison.not_judged, nullptr)},
                       {"methods", code_changes_json(comparison.methods, limit)},
                       {"lines", code_changes_json(comparison.lines, limit)}};
  return object.dump(2, ' ', true) + "\n";
}

std::string describe_failure(const Comparison& comparison) {
  const CountChange& first = comparison.judged.front();
  std::string text = fmt::format(
      "past the budget of {}: {} of {}{} grew from {} to {}", comparison.budgets.of(first.count).text(), first.count,
      first.scope, first.region ? " \"" + *first.region + "\"" : "", first.before.value(), first.after.value());
  if (const std::span<const CodeChange> lines = part_of(comparison.lines, true); !lines.empty()) {
    text += fmt::format("; most growth is in {}({})", lines[0].method.full_name(), changed_position(lines[0]));
  }
  return stats::escape_for_terminal(text);
}

}  // namespace peep::tools::reports
