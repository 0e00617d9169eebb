#include "tools/suite/verdict_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "tools/reports/table.h"
#include "tools/suite/baseline.h"

namespace peep::tools::suite {
namespace {

using reports::Table;
using Kind = Table::Kind;

constexpr size_t kPositionsPerTest = 3, kMostLinesListed = 20, kMostFailuresInFull = 20;

std::string position_of(const BlamedLine& line) {
  return line.method.file.empty() ? line.method.full_name() : reports::source_position(line.method.file, line.line);
}

std::string change_text(const ChangedCount& change) {
  return fmt::format("{:+} ({})", change.after - change.before, reports::percent_change(change.before, change.after));
}

double worst_growth(const TestVerdict& test) {
  double worst = 0;
  for (const ChangedCount& change : test.changes) {
    if (change.is_past_budget)
      worst =
          std::max(worst, static_cast<double>(change.after) / static_cast<double>(std::max<int64_t>(change.before, 1)));
  }
  return worst;
}

std::vector<const TestVerdict*> tests_with(const Verdict& verdict, Standing standing) {
  std::vector<const TestVerdict*> tests;
  for (const TestVerdict& test : verdict.tests) {
    if (test.standing == standing) tests.push_back(&test);
  }
  std::ranges::stable_sort(tests, std::greater(), [](const TestVerdict* test) { return worst_growth(*test); });
  return tests;
}

void cut_rows(Table& table, size_t limit) {
  if (table.rows.size() <= limit) return;
  const size_t more = table.rows.size() - limit;
  table.rows.resize(limit);
  table.rows.push_back({fmt::format("({} more)", more)});
}

Table tests_table(const Verdict& verdict, Standing standing, const char* title, size_t limit) {
  Table table{title, {{"test", Kind::name}}};
  for (const std::string_view prefix : {std::string_view(), kSetupPrefix}) {
    for (const std::string_view name : kCountNames)
      table.columns.push_back({std::string(prefix).append(name), Kind::number});
  }
  table.columns.insert(table.columns.end(), {{"lines", Kind::name}, {"why", Kind::name}, {"depended on", Kind::words}});
  for (const TestVerdict* test : tests_with(verdict, standing)) {
    std::vector<std::string>& row = table.rows.emplace_back(1 + 2 * kCountNames.size());
    row[0] = test->name;
    for (const ChangedCount& change : test->changes) {
      row[1 + change.index + (change.is_setup ? kCountNames.size() : 0)] = change_text(change);
    }
    std::vector<std::string> positions;
    for (const BlamedLine& line : test->lines) {
      if (positions.size() < kPositionsPerTest) positions.push_back(position_of(line));
    }
    row.insert(row.end(),
               {fmt::format("{}", fmt::join(positions, " ")), test->reason.substr(0, test->reason.find('\n')),
                test->changes.empty() ? "" : fmt::format("{}", fmt::join(test->outside, ", "))});
  }
  cut_rows(table, limit);
  return table;
}

Table lines_table(const Verdict& verdict, size_t limit) {
  const bool is_exact = verdict.evidence == Verdict::Evidence::old_classes;
  Table table{
      is_exact ? "lines that those tests grew on" : "lines that those tests ran, with all that each costs them now",
      {{"line", Kind::name}, {"method", Kind::name}, {"tests", Kind::number}}};
  for (const std::string_view name : kCountNames) table.columns.push_back({std::string(name), Kind::number});
  table.columns.push_back({"evidence", Kind::words});
  struct Sum {
    const BlamedLine* line;
    size_t tests = 0;
    double rank = 0;
    Counts counts{};
  };
  std::map<std::pair<std::string, std::string>, Sum> by_place;
  for (const TestVerdict& test : verdict.tests) {
    for (size_t i = 0; i < test.lines.size(); ++i) {
      const BlamedLine& line = test.lines[i];
      Sum& sum = by_place.try_emplace({line.method.full_name(), position_of(line)}, Sum{&line}).first->second;
      ++sum.tests;
      sum.rank += 1.0 / static_cast<double>(i + 1);
      reports::add_to(sum.counts, line.counts);
    }
  }
  std::vector<Sum> sums;
  sums.reserve(by_place.size());
  for (const auto& [place, sum] : by_place) sums.push_back(sum);
  std::ranges::stable_sort(sums, std::greater(), &Sum::rank);
  for (const Sum& sum : sums) {
    std::vector<std::string> row{position_of(*sum.line), sum.line->method.full_name(), std::to_string(sum.tests)};
    for (const int64_t count : sum.counts)
      row.push_back(count == 0 ? "" : is_exact ? fmt::format("{:+}", count) : std::to_string(count));
    row.emplace_back(is_exact ? "" : sum.line->evidence);
    table.rows.push_back(std::move(row));
  }
  cut_rows(table, std::min(limit, kMostLinesListed));
  return table;
}

Table explored_table(const Verdict& verdict, size_t limit) {
  Table table{"tests that were explored",
              {{"test", Kind::name},
               {"schedules", Kind::number},
               {"distinct", Kind::number},
               {"switch points", Kind::number},
               {"ms", Kind::number},
               {"result", Kind::words}}};
  for (const TestVerdict& test : verdict.tests) {
    if (!test.exploration) continue;
    const explore::Findings& found = test.exploration->findings;
    const char* result = found.is_out_of_time ? "no failure when the time ran out" : "no failure";
    if (found.unrepeated != 0) result = "no failure that repeats";
    if (!found.why_unexplored().empty()) result = "nothing was explored";
    table.rows.push_back({test.name, std::to_string(found.schedules), std::to_string(found.distinct_schedules),
                          std::to_string(found.switch_points), fmt::format("{:.0f}", 1000 * found.seconds),
                          found.failure ? "fails" : result});
  }
  cut_rows(table, limit);
  return table;
}

std::string describe_untried(const Verdict& verdict) {
  const auto passed = std::ranges::find_if(verdict.tests, [](const TestVerdict& test) {
    return test.is_explored() && test.standing == Standing::passed && !test.exploration->untried.empty();
  });
  return passed != verdict.tests.end() ? passed->exploration->describe_untried() : "";
}

std::vector<Table> all_tables(const Verdict& verdict, size_t limit) {
  std::vector<Table> tables{tests_table(verdict, Standing::failed, "tests that failed", limit)};
  if (verdict.is_update) return tables;
  tables.push_back(explored_table(verdict, limit));
  tables.push_back(tests_table(verdict, Standing::grew, "tests that grew past the budget", limit));
  tables.push_back(lines_table(verdict, limit));
  tables.push_back(tests_table(verdict, Standing::within_budget, "tests that grew within the budget", limit));
  tables.push_back(tests_table(verdict, Standing::improved, "tests that improved", limit));
  tables.push_back(tests_table(verdict, Standing::new_, "new tests, which are not judged", limit));
  tables.push_back(tests_table(verdict, Standing::missing, "missing tests, which the baseline has", limit));
  tables.push_back(tests_table(verdict, Standing::skipped, "skipped tests", limit));
  return tables;
}

std::string describe_evidence(const Verdict& verdict) {
  if (verdict.is_update || verdict.count(Standing::grew) == 0) return "";
  if (verdict.evidence == Verdict::Evidence::old_classes)
    return "The lines come from running the old classes, and are exact.";
  return fmt::format("{} For each line's exact growth, give the old classes with --old-cp.",
                     verdict.evidence == Verdict::Evidence::summary
                         ? "The lines come from the summary by method beside the baseline, which knows what was edited."
                         : "With no summary by method, the lines are only the costliest.");
}

std::string describe_standings(const Verdict& verdict) {
  constexpr std::array<std::string_view, kStandingNames.size()> kWords = {
      "failed",  "grew past the budget",   "missing",   "new",   "improved",
      "skipped", "grew within the budget", "unchanged", "passed"};
  constexpr std::array<std::string_view, kStandingNames.size()> kWordsOfUpdate = {
      "failed and left as they were", "grew",      "removed", "added", "improved", "skipped",
      "grew within the budget",       "unchanged", "passed"};
  std::vector<std::string> parts;
  for (size_t i = 0; i < kWords.size(); ++i) {
    const size_t count = verdict.count(static_cast<Standing>(i));
    if (count != 0) parts.push_back(fmt::format("{} {}", count, (verdict.is_update ? kWordsOfUpdate : kWords)[i]));
  }
  return fmt::format("{}{}{}, in {:.1f} s.", stats::counted(verdict.tests.size(), "test"), parts.empty() ? "" : ": ",
                     fmt::join(parts, ", "), verdict.running_seconds + verdict.comparing_seconds);
}

// For what is escaped already. A second escaping would spoil a replay's command.
std::string indented(const std::string& lines) {
  std::string text;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) text += "    " + line + "\n";
  return text;
}

std::string headline_of_searches(const Verdict& verdict) {
  const auto count = [&](auto is_one) { return static_cast<size_t>(std::ranges::count_if(verdict.tests, is_one)); };
  const size_t unrepeated =
      count([](const TestVerdict& test) { return test.exploration && test.exploration->findings.unrepeated != 0; });
  const size_t unexplored = count([](const TestVerdict& test) { return test.exploration && !test.is_explored(); });
  std::string text =
      fmt::format("No failure {} the {} explored.", unrepeated != 0 ? "that repeats in" : "in any schedule of",
                  stats::counted(verdict.count_explored(), "test"));
  if (unrepeated != 0) text += fmt::format(" {} failed, but not in a replay.", stats::counted(unrepeated, "test"));
  if (unexplored != 0) text += fmt::format(" Nothing was explored in {} more.", unexplored);
  return text;
}

std::string failures_in_full(const Verdict& verdict, size_t limit) {
  std::string text;
  std::vector<const TestVerdict*> failed = tests_with(verdict, Standing::failed);
  failed.resize(std::min({failed.size(), limit, kMostFailuresInFull}));
  for (const TestVerdict* test : failed) {
    text += "\nfailed: " + stats::escape_for_terminal(test->name) + "\n";
    const bool has_story = test->exploration && test->exploration->findings.failure;
    text += has_story ? indented(test->reason) : stats::escape_lines(test->reason, "    ");
    if (!test->output.empty()) text += "  It wrote:\n" + stats::escape_lines(test->output, "    ");
  }
  if (std::ranges::any_of(failed, [](const TestVerdict* test) { return !test->exploration && !test->has_race; }))
    text += "\nEach test runs alone. If one needs the others of its class to run first, see --shared.\n";
  return text;
}

}  // namespace

std::string headline(const Verdict& verdict) {
  const size_t failed = verdict.count(Standing::failed), grew = verdict.count(Standing::grew);
  const std::string judged = stats::counted(verdict.count_judged(), "test"), budget = verdict.budgets.text();
  if (!verdict.faults.empty()) return verdict.is_update ? "The baseline was not updated." : "No verdict.";
  if (verdict.is_update)
    return failed != 0 ? "Updated the baseline, but for the tests that failed." : "Updated the baseline.";
  if (grew != 0) return fmt::format("Past the budget: {} of {} grew by more than {}.", grew, judged, budget);
  if (failed != 0) return fmt::format("Failed: {} did not pass.", stats::counted(failed, "test"));
  if (verdict.is_exploring) return headline_of_searches(verdict);
  if (!verdict.judges_counts) return "No data race. With no baseline, no count was judged.";
  if (!verdict.has_passed()) return "The baseline is out of date, which --strict does not allow.";
  return fmt::format("Within the budget: none of {} grew by more than {}.", judged, budget);
}

std::string describe_changes(const TestVerdict& test) {
  std::string text;
  for (const ChangedCount& change : test.changes) {
    text += fmt::format("{}: {} to {}, {}{}\n", change.name(), change.before, change.after, change_text(change),
                        change.is_past_budget ? ", past the budget" : "");
  }
  for (const BlamedLine& line : test.lines) {
    text += fmt::format("at {}({}): {}\n", line.method.full_name(), position_of(line), line.evidence);
  }
  return text;
}

std::string verdict_as_text(const Verdict& verdict, size_t limit) {
  std::string text;
  for (const std::string& part : {failures_in_full(verdict, limit), reports::to_plain_text(all_tables(verdict, limit)),
                                  describe_evidence(verdict)}) {
    if (!part.empty()) text += part.substr(part.starts_with('\n') ? 1 : 0) + (part.ends_with('\n') ? "\n" : "\n\n");
  }
  return text + describe_standings(verdict) + "\n" + headline(verdict) + "\n" + describe_untried(verdict);
}

std::string verdict_as_markdown(const Verdict& verdict, size_t limit) {
  std::string text = "### " + headline(verdict) + "\n\n" + describe_standings(verdict) + "\n";
  if (const std::string untried = describe_untried(verdict); !untried.empty()) text += "\n" + untried;
  std::string notices;
  for (const std::string& fault : verdict.faults) notices += "error: " + stats::escape_for_terminal(fault) + "\n";
  for (const std::string& warning : verdict.warnings)
    notices += "warning: " + stats::escape_for_terminal(warning) + "\n";
  if (!notices.empty()) text += "\n```text\n" + notices + "```\n";
  for (const Table& table : all_tables(verdict, limit)) text += reports::to_markdown(table);
  if (const std::string evidence = describe_evidence(verdict); !evidence.empty()) text += "\n" + evidence + "\n";
  return text;
}

std::string describe_failure(const Verdict& verdict) {
  if (!verdict.faults.empty()) return stats::escape_for_terminal(fmt::format("{}", fmt::join(verdict.faults, "; ")));
  for (const Standing standing :
       {Standing::failed, Standing::grew, Standing::missing, Standing::new_, Standing::improved}) {
    const std::vector<const TestVerdict*> tests = tests_with(verdict, standing);
    if (tests.empty()) continue;
    const TestVerdict& test = *tests.front();
    std::string text = test.name + (standing == Standing::missing || standing == Standing::new_ ? " is " : " ");
    text += kStandingNames[static_cast<size_t>(standing)];
    if (const auto change = std::ranges::find_if(test.changes, &ChangedCount::is_past_budget);
        change != test.changes.end()) {
      text += fmt::format(" past the budget: {} from {} to {}", change->name(), change->before, change->after);
    }
    if (!test.lines.empty() && test.lines[0].evidence != kNoEditKnown)
      text += fmt::format("; see {}({})", test.lines[0].method.full_name(), position_of(test.lines[0]));
    if (standing != Standing::failed) text += ". To accept that, run with --update";
    return stats::escape_for_terminal(text);
  }
  return "";
}

}  // namespace peep::tools::suite
