#include "tools/reports/profile_summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "stats/plumbing/json_writer.h"
#include "tools/reports/breakdown.h"

namespace peep::tools::reports {
namespace {

using nlohmann::json;
using Cells = Breakdown::Cells;

// Tables

Cells joined(Cells first, const Cells& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The cells from "of which" on, for each row that a group takes. A group of one part needs no amount, and a part that
// has nothing to be called by, such as a line's own bytecodes, is what the others leave.
std::vector<Cells> part_rows(const Breakdown& breakdown, const Group& group, size_t measure, size_t limit) {
  if (group.parts.size() == 1) return {joined({""}, breakdown.part_cells(group.parts[0].key))};
  const auto is_empty = [](const std::string& cell) { return cell.empty(); };
  std::vector<Cells> rows;
  size_t more = 0;
  int64_t rest = 0;
  for (const auto& [key, amounts] : group.parts) {
    const Cells cells = breakdown.part_cells(key);
    if (amounts[measure] == 0 || std::ranges::all_of(cells, is_empty)) continue;
    if (rows.size() < limit) {
      rows.push_back(joined({std::to_string(amounts[measure])}, cells));
    } else {
      ++more;
      rest += amounts[measure];
    }
  }
  if (more > 0) {
    // In a column that is in use.
    Cells row(rows.back().begin(), std::find_if_not(rows.back().begin() + 1, rows.back().end(), is_empty) + 1);
    row.front() = std::to_string(rest);
    row.back() = fmt::format("({} more)", more);
    rows.push_back(row);
  }
  if (rows.empty()) rows.emplace_back();
  return rows;
}

// A part's amount has a column of its own, so that every other column adds up to its total.
Table summary_table(const Breakdown& breakdown, const Amounts& total, size_t limit) {
  using enum Table::Kind;
  const std::vector<size_t> measures = breakdown.measures();
  Table table{breakdown.title(), {{"share", number}}};
  for (const size_t i : measures) table.columns.push_back({breakdown.heading(i), number});
  for (const std::string& heading : breakdown.group_headings()) table.columns.push_back({heading, name});
  const size_t group_width = table.columns.size();
  table.columns.push_back({"of which", number});
  for (const std::string& heading : breakdown.part_headings()) table.columns.push_back({heading, name});

  const auto with_numbers = [&](const Amounts& amounts, const Cells& names) {
    Cells cells = {share_of(amounts[measures[0]], total[measures[0]])};
    for (const size_t i : measures) {
      const std::optional<int64_t> shown = breakdown.shows_mean(i) ? mean_age(amounts) : amounts[i];
      cells.push_back(shown ? std::to_string(*shown) : "");
    }
    return joined(cells, names);
  };
  const std::vector<Group> groups = breakdown.groups();
  const size_t listed = std::min(limit, groups.size());
  for (const Group& group : std::span(groups).first(listed)) {
    Cells start = with_numbers(group.amounts, breakdown.group_cells(group.key));
    for (const Cells& part : part_rows(breakdown, group, measures[0], part_limit(limit))) {
      table.rows.push_back(joined(std::exchange(start, Cells(group_width)), part));
    }
  }
  Amounts rest{};
  for (const Group& group : std::span(groups).subspan(listed)) add_to(rest, group.amounts);
  if (listed < groups.size()) {
    table.rows.push_back(with_numbers(rest, {fmt::format("({} more)", groups.size() - listed)}));
  }
  table.rows.push_back(with_numbers(total, {"(total)"}));
  return table;
}

// JSON

json site_json(const Report& report, Site site) {
  if (site.method == kNone) return {{"method", kOutOfFocus}};
  const Method& method = report.methods[site.method];
  json object = {{"method", method.full_name()}, {"descriptor", method.descriptor}, {"file", report.file_of(site)}};
  if (site.line != kNone) object["line"] = site.line;
  return object;
}

json with_amounts(json object, std::span<const Measure> measures, const Amounts& amounts) {
  for (size_t i = 0; i < measures.size(); ++i) object[measures[i].name] = amounts[i];
  if (measures.data() == kLifetimeMeasures) {
    const std::optional<int64_t> mean = mean_age(amounts);
    object[kMeanAge] = mean ? json(*mean) : json();
  }
  return object;
}

json key_json(const Report& report, const View& view, const RowKey& key, Grouping grouping) {
  json object = grouping == Grouping::class_name ? json::object() : site_json(report, key.site);
  for (const auto& [member, name] :
       {std::pair{"class", key.class_name}, {"kind", key.lock_kind}, {"waiter", key.waiter}, {"holder", key.holder}}) {
    if (name != kNone) object[member] = report.name(name);
  }
  if (key.via != kNone) object["via"] = report.method_name(key.via);
  if (key.linkage) object["linkage"] = true;
  if (key.other_site.method != kNone) {
    object[view.profile == kThrows ? "catch" : "holder_site"] = site_json(report, key.other_site);
  }
  if (key.holder_stack != kNone) object["holder_callers"] = callers_in(report, key.holder_stack);
  return object;
}

// The largest first, whatever their groups, so that a limit keeps the largest.
std::vector<Group::Part> ranked_parts(const std::vector<Group>& groups, size_t measure) {
  std::vector<Group::Part> parts;
  for (const Group& group : groups) parts.insert(parts.end(), group.parts.begin(), group.parts.end());
  std::ranges::sort(parts, {}, [&](const Group::Part& part) { return std::pair(-part.amounts[measure], part.key); });
  return parts;
}

// An object that goes out an item at a time, because there may be a million.
class Listing {
 public:
  Listing(Output& out, const View& view, const json& total, size_t limit) : out_(out), limit_(limit) {
    writer_.begin_object({.comma = ",\n"});
    writer_.members({{"view", view.name}, {"total", stats::JsonValue::verbatim(total.dump())}});
  }

  template <class Item, class ToJson>
  void add(const std::string& member, const std::vector<Item>& items, ToJson to_json) {
    const size_t listed = std::min(limit_, items.size());
    writer_.member("omitted_" + member, items.size() - listed);
    writer_.name(member).begin_array({.before_first = "\n", .comma = ",\n"});
    for (const Item& item : std::span(items).first(listed)) {
      writer_.value(stats::JsonValue::verbatim(to_json(item.key, item.amounts).dump(-1, ' ', true)));
      out_.write(text_);
      text_.clear();
    }
    writer_.end();
  }

  void finish() {
    writer_.end();
    out_.write(text_ + "\n");
  }

 private:
  Output& out_;
  size_t limit_;
  std::string text_;
  stats::JsonWriter writer_{text_};
};

}  // namespace

std::vector<Table> profile_tables(const Report& report, const View& view, Grouping grouping, size_t limit) {
  std::vector<Table> tables;
  for (const Breakdown& breakdown : breakdowns_of(report, view, grouping)) {
    tables.push_back(summary_table(breakdown, report.profiles[view.profile]->total, limit));
  }
  return tables;
}

void write_profile_json(Output& out, const Report& report, const View& view, Grouping grouping, size_t limit) {
  const std::span<const Measure> measures = report.measures_of(view.profile);
  const json total = with_amounts(json::object(), measures, report.profiles[view.profile]->total);
  Listing listing(out, view, total, limit);
  const auto to_json = [&](const RowKey& key, const Amounts& amounts) {
    return with_amounts(key_json(report, view, key, grouping), measures, amounts);
  };
  const std::vector<Group> groups = Breakdown(report, view, grouping).groups();
  if (grouping != Grouping::class_name) {
    listing.add(grouping == Grouping::line ? "lines" : "methods", groups, to_json);
  }
  listing.add("rows", ranked_parts(groups, view.measure), to_json);
  if (view.profile == kLocks) {
    const Breakdown waits = Breakdown::of_waits(report);
    listing.add("waits", ranked_parts(waits.groups(), kBlocked), [&](const RowKey& key, const Amounts& amounts) {
      json object = key_json(report, view, key, Grouping::line);
      for (const size_t i : waits.measures()) object[measures[i].name] = amounts[i];
      return object;
    });
  }
  listing.finish();
}

}  // namespace peep::tools::reports
