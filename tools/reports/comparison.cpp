#include "tools/reports/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

#include "stats/plumbing/text.h"

namespace peep::tools::reports {
namespace {

class Comparer {
 public:
  Comparer(const Report& before, const Report& after, const Budgets& budgets) : before_(before), after_(after) {
    result_.budgets = budgets;
  }

  Comparison compare() {
    compare_runs();
    compare_regions();
    for (size_t id = 0; id < kProfileKinds.size(); ++id) compare_profile(static_cast<ProfileId>(id));
    // Tag 0 is the date, which always differs.
    for (size_t tag = 1; tag < stats::kTagCount; ++tag) {
      show({"counter", {}, stats::kCounters[tag].name, before_.counters[tag], after_.counters[tag]});
    }
    if (result_.judged.empty()) {
      warn("nothing to judge: the reports share no region and no exact profile; use peep.Region or --profile alloc");
    }
    std::ranges::stable_sort(result_.judged, {}, [](const CountChange& change) { return !change.past_budget; });
    CodeChanges code = find_code_changes(before_, after_);
    result_.methods = by_blame(std::move(code.methods));
    result_.lines = by_blame(std::move(code.lines));
    if (result_.count_past_budget() > 0 && std::ranges::none_of(result_.lines, grew)) {
      warn("no monitored line grew; to see lines, make both reports with --profile alloc,bytecodes,throws,locks");
    }
    return std::move(result_);
  }

 private:
  void warn(const std::string& text) { result_.warnings.push_back(stats::escape_for_terminal(text)); }

  void show(CountChange change) {
    if (change.before.value_or(0) != change.after.value_or(0)) result_.not_judged.push_back(std::move(change));
  }

  void judge(CountChange change) {
    if (!change.before || !change.after) return show(std::move(change));
    change.past_budget = !result_.budgets.of(change.count).allows(*change.before, *change.after);
    result_.judged.push_back(std::move(change));
  }

  void compare_note(std::string_view what, const std::string& before, const std::string& after) {
    if (before == after) return;
    warn(fmt::format("the reports differ in {}: {} in {}, {} in {}", what, before.empty() ? "none" : before,
                     before_.path, after.empty() ? "none" : after, after_.path));
  }

  void compare_runs() {
    const auto as_set = [](const std::vector<std::string>& list) {
      return fmt::format("{}", fmt::join(std::set(list.begin(), list.end()), ","));
    };
    const Run& a = before_.run;
    const Run& b = after_.run;
    if (!a.seed.empty() && !b.seed.empty()) compare_note("seed", a.seed, b.seed);
    compare_note("JDK", a.jdk, b.jdk);
    compare_note("the list of methods treated as native (intrinsics)", a.intrinsics, b.intrinsics);
    compare_note("what is linkage, and so not judged (its version)", a.linkage.empty() ? "1" : a.linkage,
                 b.linkage.empty() ? "1" : b.linkage);
    compare_note("--only", as_set(a.only), as_set(b.only));
    compare_note("--skip", as_set(a.skip), as_set(b.skip));
    compare_note("agents (their probes count as the program's bytecodes)", fmt::format("{}", fmt::join(a.agents, ",")),
                 fmt::format("{}", fmt::join(b.agents, ",")));
    if (a.agents == b.agents && a.agent_options != b.agent_options) {
      warn("the reports differ in their agents' options, which can decide what has probes");
    }
    for (const Report* report : {&before_, &after_}) {
      const Run& run = report->run;
      if (run.incomplete) {
        throw std::runtime_error(report->path + " is incomplete: its VM ran out of memory outside the Java heap");
      }
      if (run.running) warn(report->path + " was taken while its program ran, so its counts stop short");
      if (run.seed.empty()) warn(report->path + " has no seed, so its counts may differ from run to run; use --seed");
      if (!run.outside.empty()) {
        warn(fmt::format("{} depended on more than its seed: {}", report->path, fmt::join(run.outside, ", ")));
      }
      if (!run.disturbed.empty()) {
        warn(fmt::format("{} was disturbed by: {}", report->path, fmt::join(run.disturbed, ", ")));
      }
    }
  }

  void compare_regions() {
    for (const auto& [name, region] : before_.regions) {
      const auto found = after_.regions.find(name);
      const bool is_gone = found == after_.regions.end();
      if (is_gone) warn(fmt::format("region \"{}\" is only in {}, so it is not judged", name, before_.path));
      compare_region(name, &region, is_gone ? nullptr : &found->second);
    }
    for (const auto& [name, region] : after_.regions) {
      if (before_.regions.contains(name)) continue;
      warn(fmt::format("region \"{}\" is only in {}, so it is not judged", name, after_.path));
      compare_region(name, nullptr, &region);
    }
  }

  void compare_region(const std::string& name, const Region* before, const Region* after) {
    const auto entries = [](const Region* region) { return region ? std::optional(region->entries) : std::nullopt; };
    show({"region", name, "entries", entries(before), entries(after)});
    const Region absent;
    const Region& a = before != nullptr ? *before : absent;
    const Region& b = after != nullptr ? *after : absent;
    for (size_t i = 0; i < kRegionCounts.size(); ++i) {
      judge({"region", name, kRegionCounts[i], a.counts[i], b.counts[i]});
    }
    for (size_t i = 0; i < kRegionCounts.size(); ++i) {
      show({"region linkage", name, kRegionCounts[i], a.linkage[i], b.linkage[i]});
    }
  }

  struct Shares {
    Amounts in_focus{};
    Amounts linkage{};
    Amounts out_of_focus{};
  };

  static Shares shares_of(const Profile& profile) {
    Shares shares;
    for (const Row& row : profile.rows) {
      add_to(is_own_work(row)     ? shares.in_focus
             : row.stack == kNone ? shares.out_of_focus
                                  : shares.linkage,
             row.amounts);
    }
    return shares;
  }

  bool is_in_both(ProfileId id, size_t measure) {
    for (const Report* report : {&before_, &after_}) {
      if (report->has_measure(id, measure)) continue;
      warn(fmt::format("{} has no count of {}, since an older Peep made it, so that is not compared", report->path,
                       kProfileKinds[id].measures[measure].name));
    }
    return before_.has_measure(id, measure) && after_.has_measure(id, measure);
  }

  void compare_profile(ProfileId id) {
    const ProfileKind& kind = kProfileKinds[id];
    const std::optional<Profile>& before = before_.profiles[id];
    const std::optional<Profile>& after = after_.profiles[id];
    if (before.has_value() != after.has_value()) {
      warn(fmt::format("the {} profile is only in {}, so it is not compared", kind.name,
                       (before ? before_ : after_).path));
    }
    if (!before || !after) return;
    if (id == kAlloc && std::ranges::none_of(after->rows, is_own_work) &&
        std::ranges::any_of(before->rows, is_own_work)) {
      warn(fmt::format("no monitored code allocated in {}; check that the program ran", after_.path));
    }
    const Shares a = shares_of(*before);
    const Shares b = shares_of(*after);
    for (size_t i = 0; i < kind.measures.size(); ++i) {
      const Measure& measure = kind.measures[i];
      const bool is_missed = measure.judged || before_.has_measure(id, i) || after_.has_measure(id, i);
      if (!is_missed || !is_in_both(id, i)) continue;
      const CountChange in_focus = {"monitored code", {}, measure.name, a.in_focus[i], b.in_focus[i]};
      if (measure.is_time()) show(in_focus);
      if (!measure.judged) continue;
      judge(in_focus);
      show({"linkage", {}, measure.name, a.linkage[i], b.linkage[i]});
      show({"unmonitored", {}, measure.name, a.out_of_focus[i], b.out_of_focus[i]});
    }
  }

  bool is_past_budget(std::string_view measure) const {
    return std::ranges::any_of(result_.judged, [&](const CountChange& change) {
      // Branches have no profile; bytecodes show where they are.
      return change.past_budget && (change.count == measure || (change.count == "branches" && measure == "bytecodes"));
    });
  }

  // Measures have different scales, so a change weighs its share of all growth, or of all shrinking, in each.
  // Those that are past the budget decide first.
  std::vector<CodeChange> by_blame(std::vector<CodeChange> changes) const {
    JudgedCounts growth{};
    JudgedCounts shrinking{};
    std::array<bool, kJudgedMeasures.size()> past_budget{};
    for (size_t i = 0; i < kJudgedMeasures.size(); ++i) {
      past_budget[i] = is_past_budget(kJudgedMeasures[i].name());
      for (const CodeChange& change : changes) (change.change(i) > 0 ? growth : shrinking)[i] += change.change(i);
    }
    std::ranges::stable_sort(changes, std::greater(), [&](const CodeChange& change) {
      const bool growing = grew(change);
      double blame = 0;
      double weight = 0;
      for (size_t i = 0; i < kJudgedMeasures.size(); ++i) {
        if (growing ? change.change(i) <= 0 : change.change(i) == 0) continue;
        const double share = static_cast<double>(change.change(i)) / (growing ? growth : shrinking)[i];
        (growing && past_budget[i] ? blame : weight) += share;
      }
      return std::tuple(growing, blame, weight);
    });
    return changes;
  }

  const Report& before_;
  const Report& after_;
  Comparison result_;
};

}  // namespace

size_t Comparison::count_past_budget() const { return std::ranges::count(judged, true, &CountChange::past_budget); }

std::vector<std::string_view> judged_count_names() {
  std::vector<std::string_view> names(kRegionCounts.begin(), kRegionCounts.end());
  for (const JudgedMeasure& measure : kJudgedMeasures) {
    if (std::ranges::count(names, measure.name()) == 0) names.push_back(measure.name());
  }
  return names;
}

void keep_shared_lock_kinds(Report& one, Report& other) {
  if (one.has_measure(kLocks, kWaited) == other.has_measure(kLocks, kWaited)) return;
  if (!one.profiles[kLocks] || !other.profiles[kLocks]) return;
  Report& newer = one.has_measure(kLocks, kWaited) ? one : other;
  Profile& locks = *newer.profiles[kLocks];
  std::erase_if(locks.rows, [&](const Row& row) {
    return newer.name(row.lock_kind) != "monitor" && newer.name(row.lock_kind) != "lock";
  });
  locks.total = {};
  for (const Row& row : locks.rows) add_to(locks.total, row.amounts);
}

Comparison compare_reports(const Report& before, const Report& after, const Budgets& budgets) {
  return Comparer(before, after, budgets).compare();
}

bool grew(const CodeChange& change) {
  for (size_t i = 0; i < kJudgedMeasures.size(); ++i) {
    if (change.change(i) > 0) return true;
  }
  return false;
}

}  // namespace peep::tools::reports
