#include "tools/reports/profile_summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

namespace peep::tools::reports {
namespace {

using nlohmann::json;

constexpr size_t kBlocked = 1;
static_assert(kLockMeasures[kBlocked].name == "blocked");

// The parts of a row that a summary tells apart. The others keep their defaults.
struct GroupKey {
  Site site;
  int class_name = kNone;
  int via = kNone;
  bool linkage = false;
  int lock_kind = kNone;
  Site other_site;
  int waiter = kNone;
  int holder = kNone;

  auto operator<=>(const GroupKey&) const = default;  // NOLINT(modernize-use-nullptr): its hidden 0 is no pointer.
};

struct Summary {
  using Group = std::pair<GroupKey, Amounts>;

  std::vector<Group> groups;  // The largest first.
  size_t omitted_groups = 0;
  Amounts omitted{};
};

Summary rank_groups(const std::map<GroupKey, Amounts>& sums, size_t measure, size_t limit) {
  Summary summary{{sums.begin(), sums.end()}};
  std::ranges::stable_sort(summary.groups, [&](const Summary::Group& a, const Summary::Group& b) {
    return a.second[measure] > b.second[measure];
  });
  for (; summary.groups.size() > limit; summary.groups.pop_back()) {
    add_to(summary.omitted, summary.groups.back().second);
    ++summary.omitted_groups;
  }
  return summary;
}

GroupKey line_key(const Report& report, const Row& row) {
  GroupKey key;
  key.site = report.site_of(row);
  key.class_name = row.class_name;
  key.via = row.via;
  key.linkage = row.linkage;
  key.lock_kind = row.lock_kind;
  return key;
}

Summary summarise(const Report& report, const View& view, Grouping grouping, size_t limit) {
  // Start-up and linkage use hundreds of classes and methods, which would push the user's own lines off the table.
  const bool is_crowded = view.profile == kAlloc || view.profile == kBytecodes;
  std::map<GroupKey, Amounts> sums;
  for (const Row& row : report.profiles[view.profile]->rows) {
    GroupKey key;
    if (grouping == Grouping::class_name) {
      key.class_name = row.class_name;
    } else if (grouping == Grouping::method) {
      key.site.method = report.site_of(row).method;
      key.linkage = row.linkage && row.stack != kNone;
    } else if (is_crowded && !is_own_work(row)) {
      key.site = report.site_of(row);
      key.linkage = row.stack != kNone;
    } else {
      key = line_key(report, row);
      if (view.profile == kThrows) key.other_site = row.other_site;
    }
    add_to(sums[key], row.amounts);
  }
  return rank_groups(sums, view.measure, limit);
}

Summary summarise_waits(const Report& report, size_t limit) {
  std::map<GroupKey, Amounts> sums;
  for (const Row& row : report.profiles[kLocks]->rows) {
    if (row.amounts[kBlocked] == 0) continue;
    GroupKey key = line_key(report, row);
    key.other_site = row.other_site;
    key.waiter = row.waiter;
    key.holder = row.holder;
    sums[key][kBlocked] += row.amounts[kBlocked];
  }
  return rank_groups(sums, kBlocked, limit);
}

// Tables

std::string site_method(const Report& report, Site site) {
  return site.method == kNone ? std::string(kUnmonitored) : report.method_name(site.method);
}

std::string site_position(const Report& report, Site site) {
  return site.method == kNone ? "" : source_position(report.methods[site.method].file, site.line);
}

std::string site_in_one_cell(const Report& report, Site site) {
  const std::string position = site_position(report, site);
  return report.method_name(site.method) + (position.empty() ? "" : " (" + position + ")");
}

// The view's own measure first. Of the six of `alloc`, only those in its unit follow objects and bytes.
std::vector<size_t> shown_measures(const View& view) {
  const std::span<const Measure> measures = view.kind().measures;
  std::vector<size_t> shown = {view.measure};
  for (size_t i = 0; i < measures.size(); ++i) {
    const bool in_other_unit = !measures[i].judged && measures[i].unit != measures[view.measure].unit;
    if (i != view.measure && !(view.profile == kAlloc && in_other_unit)) shown.push_back(i);
  }
  return shown;
}

// Numbers, then the cells that `describe` gives for each of `names`, then the rest and the total.
template <class Describe>
Table summary_table(const std::string& title, const Summary& summary, const ProfileKind& kind, const Amounts& total,
                    const std::vector<size_t>& measures, const std::vector<const char*>& names, Describe describe) {
  Table table{title, {{"share", Table::Kind::number}}};
  for (const size_t i : measures) table.columns.push_back({std::string(kind.measures[i].name), Table::Kind::number});
  for (const char* name : names) table.columns.push_back({name, Table::Kind::name});
  const auto add_row = [&](const Amounts& amounts, const std::vector<std::string>& cells) {
    std::vector<std::string>& row = table.rows.emplace_back();
    row.push_back(share_of(amounts[measures[0]], total[measures[0]]));
    for (const size_t i : measures) row.push_back(std::to_string(amounts[i]));
    row.insert(row.end(), cells.begin(), cells.end());
  };
  for (const auto& [key, amounts] : summary.groups) add_row(amounts, describe(key));
  if (summary.omitted_groups > 0) add_row(summary.omitted, {fmt::format("({} more)", summary.omitted_groups)});
  add_row(total, {"(total)"});
  return table;
}

Table waits_table(const Report& report, size_t limit) {
  const auto describe = [&](const GroupKey& key) -> std::vector<std::string> {
    return {site_method(report, key.site), site_position(report, key.site), report.name(key.class_name),
            report.name(key.waiter),       report.name(key.holder),         site_in_one_cell(report, key.other_site)};
  };
  return summary_table("blocked entries", summarise_waits(report, limit), kProfileKinds[kLocks],
                       report.profiles[kLocks]->total, {kBlocked},
                       {"method", "line", "class", "waiter", "holder", "holder's site"}, describe);
}

// JSON

json site_json(const Report& report, Site site) {
  if (site.method == kNone) return {{"method", kUnmonitored}};
  const Method& method = report.methods[site.method];
  json object = {{"method", method.full_name()}, {"descriptor", method.descriptor}, {"file", method.file}};
  if (site.line != kNone) object["line"] = site.line;
  return object;
}

json with_amounts(json object, const ProfileKind& kind, const Amounts& amounts) {
  for (size_t i = 0; i < kind.measures.size(); ++i) object[kind.measures[i].name] = amounts[i];
  return object;
}

json key_json(const Report& report, const View& view, const GroupKey& key, Grouping grouping) {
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
  return object;
}

// A row at a time, because there may be a million.
template <class ToJson>
void write_groups(Output& out, std::string_view member, const Summary& summary, ToJson to_json) {
  out.write(fmt::format(",\n\"omitted_{0}\": {1},\n\"{0}\": [", member, summary.omitted_groups));
  const char* separator = "\n";
  for (const auto& [key, amounts] : summary.groups) {
    out.write(std::exchange(separator, ",\n") + to_json(key, amounts).dump(-1, ' ', true));
  }
  out.write("]");
}

}  // namespace

std::vector<Table> profile_tables(const Report& report, const View& view, Grouping grouping, size_t limit) {
  const bool by_class = grouping == Grouping::class_name;
  const bool has_catch = view.profile == kThrows && grouping == Grouping::line;
  const auto describe = [&](const GroupKey& key) -> std::vector<std::string> {
    if (by_class) return {report.name(key.class_name)};
    std::string via = report.method_name(key.via);
    if (key.linkage) via += via.empty() ? "(linkage)" : " (linkage)";
    const bool uncaught = has_catch && key.other_site.method == kNone;
    return {site_method(report, key.site),
            site_position(report, key.site),
            report.name(key.class_name),
            report.name(key.lock_kind),
            uncaught ? "(not caught in Java)" : site_in_one_cell(report, key.other_site),
            via};
  };
  const Amounts& total = report.profiles[view.profile]->total;
  const char* unit = by_class ? "class" : grouping == Grouping::method ? "method" : "line";
  std::vector<Table> tables = {summary_table(
      fmt::format("{} by {}", view.measure_name(), unit), summarise(report, view, grouping, limit), view.kind(), total,
      shown_measures(view), {by_class ? "class" : "method", "line", "class", "kind", "caught at", "via"}, describe)};
  if (view.profile == kLocks && total[kBlocked] > 0) tables.push_back(waits_table(report, limit));
  return tables;
}

void write_profile_json(Output& out, const Report& report, const View& view, Grouping grouping, size_t limit) {
  const json total = with_amounts(json::object(), view.kind(), report.profiles[view.profile]->total);
  out.write(fmt::format("{{\"view\": \"{}\",\n\"total\": {}", view.name, total.dump()));
  write_groups(out, "rows", summarise(report, view, grouping, limit), [&](const GroupKey& key, const Amounts& amounts) {
    return with_amounts(key_json(report, view, key, grouping), view.kind(), amounts);
  });
  if (view.profile == kLocks) {
    write_groups(out, "waits", summarise_waits(report, limit), [&](const GroupKey& key, const Amounts& amounts) {
      json object = key_json(report, view, key, Grouping::line);
      object["blocked"] = amounts[kBlocked];
      return object;
    });
  }
  out.write("}\n");
}

}  // namespace peep::tools::reports
