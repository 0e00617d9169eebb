#include "tools/reports/breakdown.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

namespace peep::tools::reports {
namespace {

static_assert(kLockMeasures[kBlocked].name == "blocked" && kLockMeasures[kWaited].name == "waited_nanos");
static_assert(kLifetimeMeasures[kDied].name == "died_objects" && kLifetimeMeasures[kAge].name == "age_kib");

std::string site_in_one_cell(const Report& report, Site site) {
  const std::string position = report.position_of(site);
  return report.method_name(site.method) + (position.empty() ? "" : " (" + position + ")");
}

std::string callers_in_one_cell(const Report& report, int stack) {
  constexpr size_t kMostCallers = 4;
  std::vector<std::string> callers = callers_in(report, stack);
  if (callers.size() > kMostCallers) {
    callers.resize(kMostCallers);
    callers.emplace_back("...");
  }
  return fmt::format("{}", fmt::join(callers, " < "));
}

}  // namespace

std::vector<std::string> callers_in(const Report& report, int stack) {
  std::vector<std::string> callers;
  while (stack != kNone && (stack = report.stacks[stack].parent) != kNone)
    callers.push_back(report.method_name(report.stacks[stack].method));
  return callers;
}

Breakdown Breakdown::of_waits(const Report& report) {
  Breakdown waits(report, {"locks", kLocks, kBlocked}, Grouping::line);
  waits.is_waits_ = true;
  return waits;
}

std::string Breakdown::title() const {
  if (is_waits_) return "blocked entries";
  const char* unit = grouping_ == Grouping::class_name ? "class" : grouping_ == Grouping::method ? "method" : "line";
  return fmt::format("{} by {}", view_.measure_name(), unit);
}

std::vector<size_t> Breakdown::measures() const {
  const std::span<const Measure> all = report_.measures_of(view_.profile);
  const auto is_shown = [&](size_t i) {
    if (is_waits_) return i == kWaited;
    // Only those in the view's unit follow objects and bytes.
    if (view_.profile == kAlloc) return all[i].judged || all[i].unit == all[view_.measure].unit;
    if (view_.profile != kLifetimes) return true;
    return view_.name == "jit" ? i < kDied || all[i].name.starts_with("local")
                               : all[i].name != "unread_bytes" && all[i].name != "local_bytes";
  };
  std::vector<size_t> shown = {view_.measure};
  for (size_t i = 0; i < all.size(); ++i) {
    if (i != view_.measure && is_shown(i)) shown.push_back(i);
  }
  return shown;
}

std::optional<RowKey> Breakdown::part_of(const Row& row) const {
  if (is_waits_ && row.amounts[kBlocked] == 0) return std::nullopt;
  RowKey key;
  key.site = report_.site_of(row);
  key.class_name = row.class_name;
  // Start-up and linkage use hundreds of classes and methods, none of which the user chose.
  const bool is_crowded =
      (view_.profile == kAlloc || view_.profile == kLifetimes || view_.profile == kBytecodes) && !is_own_work(row);
  if (grouping_ != Grouping::line || is_crowded) {
    key = group_of(key);
    key.linkage = row.linkage && key.site.method != kNone;
    return key;
  }
  key.via = row.via;
  key.linkage = row.linkage;
  key.lock_kind = row.lock_kind;
  if (view_.profile == kThrows || is_waits_) key.other_site = row.other_site;
  if (is_waits_) {
    key.waiter = row.waiter;
    key.holder = row.holder;
    key.holder_stack = row.holder_stack;
  }
  return key;
}

RowKey Breakdown::group_of(const RowKey& part) const {
  RowKey group;
  if (grouping_ == Grouping::line) group.site = part.site;
  if (grouping_ == Grouping::method) group.site.method = part.site.method;
  if (grouping_ == Grouping::class_name) group.class_name = part.class_name;
  return group;
}

std::vector<Group> Breakdown::groups() const {
  std::map<RowKey, Amounts> sums;
  for (const Row& row : report_.profiles[view_.profile]->rows) {
    if (const std::optional<RowKey> part = part_of(row)) add_to(sums[*part], row.amounts);
  }
  // A key begins with its group's members, so the parts of a group lie together.
  std::vector<Group> groups;
  for (const auto& [part, amounts] : sums) {
    if (groups.empty() || groups.back().key != group_of(part)) groups.push_back({group_of(part)});
    add_to(groups.back().amounts, amounts);
    groups.back().parts.push_back({part, amounts});
  }
  const auto size = [&](const auto& item) { return item.amounts[view_.measure]; };
  for (Group& group : groups) std::ranges::stable_sort(group.parts, std::greater(), size);
  std::ranges::stable_sort(groups, std::greater(), size);
  return groups;
}

Breakdown::Cells Breakdown::group_headings() const {
  return grouping_ == Grouping::class_name ? Cells{"class"} : Cells{"method", "line"};
}

Breakdown::Cells Breakdown::group_cells(const RowKey& group) const {
  if (grouping_ == Grouping::class_name) return {report_.name(group.class_name)};
  return {group.site.method == kNone ? std::string(kOutOfFocus) : report_.method_name(group.site.method),
          report_.position_of(group.site)};
}

Breakdown::Cells Breakdown::part_headings() const {
  if (grouping_ == Grouping::class_name) return {};
  if (is_waits_) return {"class", "waiter", "holder", "holder's site", "holder's callers"};
  return {"class", "kind", "caught at", "via"};
}

Breakdown::Cells Breakdown::part_cells(const RowKey& part) const {
  if (grouping_ == Grouping::class_name) return {};
  const std::string other_site = site_in_one_cell(report_, part.other_site);
  if (is_waits_) {
    return {report_.name(part.class_name), report_.name(part.waiter), report_.name(part.holder), other_site,
            callers_in_one_cell(report_, part.holder_stack)};
  }
  std::string via = report_.method_name(part.via);
  if (part.linkage) via.append(via.empty() ? "" : " ").append(kLinkage);
  const bool is_uncaught = view_.profile == kThrows && grouping_ == Grouping::line && part.other_site.method == kNone;
  return {report_.name(part.class_name), report_.name(part.lock_kind),
          is_uncaught ? "(not caught in Java)" : other_site, via};
}

std::vector<Breakdown> breakdowns_of(const Report& report, const View& view, Grouping grouping) {
  std::vector<Breakdown> all = {{report, view, grouping}};
  if (view.profile == kLocks && report.profiles[kLocks]->total[kBlocked] > 0)
    all.push_back(Breakdown::of_waits(report));
  return all;
}

size_t part_limit(size_t group_limit) {
  constexpr size_t kMostParts = 5;
  return group_limit == kAllRows ? kAllRows : kMostParts;
}

}  // namespace peep::tools::reports
