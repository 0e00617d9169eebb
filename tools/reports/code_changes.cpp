#include "tools/reports/code_changes.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <tuple>

#include "stats/plumbing/text.h"
#include "tools/reports/line_matching.h"

namespace peep::tools::reports {
namespace {

using stats::without_serial_numbers;

struct LineCost {
  const Method* method = nullptr;
  std::string_view file;
  int number = kNone;
  std::map<std::string, JudgedCounts> by_cause;
  LinePrint print{};
  bool settled = false;  // It has a counterpart in the other report.

  JudgedCounts total() const {
    JudgedCounts sum{};
    for (const auto& entry : by_cause) add_to(sum, entry.second);
    return sum;
  }

  void take_print() {
    const auto mix = [](uint64_t& hash, uint64_t value) {
      hash = (hash ^ value) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32;
    };
    print = {number, 1, 1};
    for (const auto& [cause, counts] : by_cause) {
      const uint64_t name = std::hash<std::string>()(cause);
      mix(print.actions, name);
      mix(print.counts, name);
      for (const int64_t count : counts) {
        mix(print.actions, count != 0 ? 1 : 0);
        mix(print.counts, count);
      }
    }
  }
};

enum Side : uint8_t { kBefore, kAfter };

using MethodKey = std::tuple<std::string, std::string, std::string>;
using Lines = std::map<std::pair<std::string_view, int>, LineCost>;  // By file and number.
using MethodCost = std::array<Lines, 2>;                             // By Side.

void gather_costs(std::map<MethodKey, MethodCost>& costs, Side side, const Report& report, const Report& other) {
  std::vector<Lines*> lines_of_method;
  std::vector<std::string> method_causes;
  for (const Method& method : report.methods) {
    const MethodKey key = {without_serial_numbers(method.class_name), without_serial_numbers(method.name),
                           method.descriptor};
    lines_of_method.push_back(&costs[key][side]);
    method_causes.push_back(std::get<0>(key) + "." + std::get<1>(key));
  }
  std::vector<std::string> class_causes;
  class_causes.reserve(report.names.size());
  for (const std::string& name : report.names) class_causes.push_back(without_serial_numbers(name));
  const std::string own_code;
  for (size_t i = 0; i < kJudgedMeasures.size(); ++i) {
    const auto [profile, measure] = kJudgedMeasures[i];
    if (!report.has_measure(profile, measure) || !other.has_measure(profile, measure)) continue;
    for (const Row& row : report.profiles[profile]->rows) {
      if (!is_own_work(row) || row.amounts[measure] == 0) continue;
      const Site site = report.site_of(row);
      LineCost& line = (*lines_of_method[site.method])[{report.file_of(site), site.line}];
      line.method = &report.methods[site.method];
      line.file = report.file_of(site);
      line.number = site.line;
      const std::string& cause = row.class_name != kNone ? class_causes[row.class_name]
                                 : row.via != kNone      ? method_causes[row.via]
                                                         : own_code;
      line.by_cause[cause][i] += row.amounts[measure];
    }
  }
}

// The cause that changed most, in the first measure that has one. A line is listed for what grew, if anything did, so
// those measures come first.
std::string main_cause(const LineCost* before, const LineCost* after, const CodeChange& change) {
  std::map<std::string, JudgedCounts> changes;
  if (after != nullptr) changes = after->by_cause;
  if (before != nullptr) {
    for (const auto& [cause, counts] : before->by_cause) {
      for (size_t i = 0; i < counts.size(); ++i) changes[cause][i] -= counts[i];
    }
  }
  for (const bool growing : {true, false}) {
    for (size_t i = 0; i < kJudgedMeasures.size(); ++i) {
      if ((change.change(i) > 0) != growing) continue;
      const auto most =
          std::ranges::max_element(changes, {}, [&](const auto& entry) { return std::abs(entry.second[i]); });
      if (most->second[i] != 0 && !most->first.empty()) return most->first;
    }
  }
  return "";
}

// Either line may be null.
void add_line_change(std::vector<CodeChange>& changes, LineCost* before, LineCost* after) {
  CodeChange change;
  if (before != nullptr) {
    before->settled = true;
    change.old_line = before->number;
    change.before = before->total();
  }
  if (after != nullptr) {
    after->settled = true;
    change.new_line = after->number;
    change.after = after->total();
  }
  if (change.before == change.after) return;
  const LineCost& latest = after != nullptr ? *after : *before;
  change.method = *latest.method;
  change.method.file = latest.file;
  change.cause = main_cause(before, after, change);
  changes.push_back(std::move(change));
}

void add_method_change(std::vector<CodeChange>& changes, const MethodKey& key, const MethodCost& cost) {
  CodeChange change;
  for (const auto& entry : cost[kBefore]) add_to(change.before, entry.second.total());
  for (const auto& entry : cost[kAfter]) add_to(change.after, entry.second.total());
  if (change.before == change.after) return;
  const Lines& lines = cost[cost[kAfter].empty() ? kBefore : kAfter];
  const Method* first = lines.begin()->second.method;
  change.method = *first;
  if (std::ranges::any_of(lines, [&](const auto& entry) { return entry.second.method != first; })) {
    std::tie(change.method.class_name, change.method.name, change.method.descriptor) = key;
  }
  changes.push_back(std::move(change));
}

struct LinePair {
  LineCost* before;
  LineCost* after;
};

// Settles the lines of a method that kept their counts and their order, and adds the other likely pairs to `likely`.
void align_method(MethodCost& cost, std::vector<LinePair>& likely) {
  std::array<std::vector<LineCost*>, 2> lines;
  std::array<std::vector<LinePrint>, 2> prints;
  for (const Side side : {kBefore, kAfter}) {
    for (auto& [position, line] : cost[side]) {
      line.take_print();
      lines[side].push_back(&line);
      prints[side].push_back(line.print);
    }
  }
  const std::vector<int> matches = match_lines(prints[kBefore], prints[kAfter]);
  for (size_t i = 0; i < matches.size(); ++i) {
    if (matches[i] == kNone) continue;
    const LinePair pair = {lines[kBefore][matches[i]], lines[kAfter][i]};
    if (pair.before->by_cause == pair.after->by_cause) {
      pair.before->settled = pair.after->settled = true;
    } else {
      likely.push_back(pair);
    }
  }
}

template <class Visit>
void for_each_unsettled(std::map<MethodKey, MethodCost>& costs, Side side, Visit visit) {
  for (auto& [key, cost] : costs) {
    for (auto& [position, line] : cost[side]) {
      if (!line.settled) visit(line);
    }
  }
}

}  // namespace

CodeChanges find_code_changes(const Report& before, const Report& after) {
  std::map<MethodKey, MethodCost> costs;
  gather_costs(costs, kBefore, before, after);
  gather_costs(costs, kAfter, after, before);
  CodeChanges changes;
  std::vector<LinePair> likely;
  for (auto& [key, cost] : costs) {
    add_method_change(changes.methods, key, cost);
    align_method(cost, likely);
  }

  // A line that has the same number and does the same things grew or shrank in place.
  for (const auto [old_line, new_line] : likely) {
    if (old_line->number == new_line->number && old_line->print.actions == new_line->print.actions) {
      add_line_change(changes.lines, old_line, new_line);
    }
  }

  // One with the same counts elsewhere in its file was reordered, or its method was renamed or split.
  std::multimap<std::pair<std::string_view, uint64_t>, LineCost*> gone;
  const auto print_in_file = [](const LineCost& line) {
    return std::pair<std::string_view, uint64_t>(line.file, line.print.counts);
  };
  for_each_unsettled(costs, kBefore, [&](LineCost& line) { gone.emplace(print_in_file(line), &line); });
  for_each_unsettled(costs, kAfter, [&](LineCost& line) {
    if (const auto found = gone.find(print_in_file(line)); found != gone.end()) {
      add_line_change(changes.lines, found->second, &line);
      gone.erase(found);
    }
  });

  for (const auto [old_line, new_line] : likely) {
    if (!old_line->settled && !new_line->settled) add_line_change(changes.lines, old_line, new_line);
  }
  for_each_unsettled(costs, kBefore, [&](LineCost& line) { add_line_change(changes.lines, &line, nullptr); });
  for_each_unsettled(costs, kAfter, [&](LineCost& line) { add_line_change(changes.lines, nullptr, &line); });
  return changes;
}

}  // namespace peep::tools::reports
