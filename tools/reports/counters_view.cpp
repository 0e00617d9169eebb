#include "tools/reports/counters_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace peep::tools::reports {
namespace {

using nlohmann::json;

const char* unit_name(stats::Unit unit) {
  switch (unit) {
    case stats::Unit::milliseconds:
      return "ms";
    case stats::Unit::bytes:
      return "bytes";
    case stats::Unit::words:
      return "words";
    case stats::Unit::count:
      break;
  }
  return "";
}

Table counter_table(const Report& report) {
  Table table{"counters",
              {{"counter", Table::Kind::words}, {"value", Table::Kind::number}, {"unit", Table::Kind::words}}};
  for (size_t tag = 0; tag < stats::kTagCount; ++tag) {
    if (!report.counters[tag]) continue;
    const stats::Counter& counter = stats::kCounters[tag];
    table.rows.push_back({std::string(counter.name), std::to_string(*report.counters[tag]), unit_name(counter.unit)});
  }
  return table;
}

Table region_table(const Report& report, bool linkage) {
  Table table{linkage ? "class loading, initialisation and linkage in regions, counted apart" : "regions",
              {{"region", Table::Kind::name}, {"entries", Table::Kind::number}}};
  for (const std::string_view count : kRegionCounts) table.columns.push_back({std::string(count), Table::Kind::number});
  for (const auto& [name, region] : report.regions) {
    const Region::Counts& counts = linkage ? region.linkage : region.counts;
    if (linkage && std::ranges::none_of(counts, [](std::optional<int64_t> count) { return count > 0; })) continue;
    table.rows.push_back({name, linkage ? "" : std::to_string(region.entries)});
    for (const std::optional<int64_t>& count : counts) table.rows.back().push_back(count ? std::to_string(*count) : "");
  }
  return table;
}

std::vector<std::string_view> profile_names(const Report& report) {
  std::vector<std::string_view> names;
  for (size_t id = 0; id < kProfileKinds.size(); ++id) {
    if (report.profiles[id]) names.push_back(kProfileKinds[id].name);
  }
  return names;
}

Table run_table(const Report& report) {
  const Run& run = report.run;
  Table table{"run", {{"note", Table::Kind::words}, {"value", Table::Kind::name}}};
  const auto note = [&](const char* name, const std::string& value) {
    if (!value.empty()) table.rows.push_back({name, value});
  };
  const auto list = [](const auto& items) { return fmt::format("{}", fmt::join(items, ", ")); };
  note("command", run.command);
  note("peep", run.peep);
  note("jdk", run.jdk);
  note("seed", run.seed.empty() ? "none, so counts may differ from run to run" : run.seed);
  note("intrinsics", run.intrinsics);
  note("profiles", list(profile_names(report)));
  note("only", list(run.only));
  note("skip", list(run.skip));
  note("agents", list(run.agents));
  note("depended on", list(run.outside));
  note("disturbed by", list(run.disturbed));
  note("truncated", run.truncated ? "some stacks passed the limit on depth or number" : "");
  note("incomplete", run.incomplete ? "the VM ran out of memory outside the Java heap" : "");
  note("running", run.running ? "the program had not ended" : "");
  return table;
}

json counts_json(const Region::Counts& counts) {
  json object = json::object();
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i]) object[kRegionCounts[i]] = *counts[i];
  }
  return object;
}

json run_json(const Run& run) {
  const auto text = [](const std::string& value) { return value.empty() ? json() : json(value); };
  const auto number = [](const std::string& digits) { return digits.empty() ? json() : json::parse(digits); };
  json members = {{"peep", text(run.peep)},
                  {"jdk", text(run.jdk)},
                  {"seed", number(run.seed)},
                  {"intrinsics", number(run.intrinsics)},
                  {"command", text(run.command)},
                  {"only", run.only},
                  {"skip", run.skip},
                  {"outside", run.outside},
                  {"disturbed", run.disturbed},
                  {"truncated", run.truncated}};
  if (!run.agents.empty()) members.update({{"agents", run.agents}, {"agent_options", run.agent_options}});
  if (run.incomplete) members["incomplete"] = true;
  if (run.running) members["running"] = true;
  if (!run.linkage.empty()) members["linkage"] = number(run.linkage);
  return members;
}

}  // namespace

std::vector<Table> counters_tables(const Report& report) {
  return {counter_table(report), region_table(report, false), region_table(report, true), run_table(report)};
}

std::string counters_json(const Report& report) {
  json counters = json::object();
  for (size_t tag = 0; tag < stats::kTagCount; ++tag) {
    if (report.counters[tag]) counters[stats::kCounters[tag].name] = *report.counters[tag];
  }
  json regions = json::array();
  for (const auto& [name, region] : report.regions) {
    regions.push_back({{"name", name},
                       {"entries", region.entries},
                       {"counts", counts_json(region.counts)},
                       {"linkage", counts_json(region.linkage)}});
  }
  const json view = {{"view", "counters"},
                     {"counters", counters},
                     {"regions", regions},
                     {"run", run_json(report.run)},
                     {"profiles", profile_names(report)}};
  return view.dump(2, ' ', true) + "\n";
}

}  // namespace peep::tools::reports
