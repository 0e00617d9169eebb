#include "tools/explore/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "tools/explore/shares.h"
#include "tools/explore/shrinking.h"
#include "tools/plumbing/progress.h"

namespace peep::tools::explore {
namespace {

using stats::Ending;
using stats::Task;
using namespace std::chrono_literals;

constexpr uint64_t kSurveys = 4;
constexpr int kMostTrials = 2000;
constexpr auto kLongestShrinking = 20s;
constexpr auto kShrinkingPastDeadline = 3s;
constexpr Clock::time_point kNever = Clock::time_point::max();

size_t lanes_for(const Settings& settings) {
  return std::min<uint64_t>(settings.jobs - 1, settings.seeds.last - settings.seeds.first) + 1;
}

class Search {
 public:
  explicit Search(const Settings& settings)
      : settings_(settings),
        vm_([&](const std::string& option) { return launch_command(settings, option); }, settings.step_limit,
            lanes_for(settings), [this] { progress_.update([this] { return status(); }); }),
        jobs_(vm_.lane_count()) {
    if (settings.seconds) {
      deadline_ =
          start_ + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(*settings.seconds));
    }
  }

  Findings run() {
    findings_.is_out_of_time = !vm_.await_start(deadline_);
    if (const std::optional<Run>& lone = vm_.lone_run()) {
      count(*lone);
      if (lone->has_failed()) findings_.failure = {.run = *lone, .output = vm_.take_output()};
    } else if (!findings_.is_out_of_time) {
      findings_.has_started_thread = true;
      search_from_fork();
    }
    if (findings_.seconds == 0) findings_.seconds = elapsed();
    return findings_;
  }

 private:
  double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  std::string status() const {
    if (!activity_.empty()) return fmt::format("{}, {:.0f} s", activity_, elapsed());
    return fmt::format("{} schedules, {} distinct, {:.0f} a second, {:.0f} s", findings_.schedules,
                       findings_.distinct_schedules, static_cast<double>(findings_.schedules) / elapsed(), elapsed());
  }

  void count(const Run& run) {
    ++findings_.schedules;
    findings_.switch_points += run.outcome.choices;
    fingerprints_.insert(run.outcome.fingerprint);
    findings_.distinct_schedules = fingerprints_.size();
  }

  void search_from_fork() {
    const std::optional<Run> failed_survey = survey();
    std::optional<Run> failed = try_seeds(settings_.seeds.first);
    if (failed && jobs_ > 1 && !repeats(*failed)) {
      progress_.announce("warning: a failure did not repeat when run alone, so the search goes on with one job");
      jobs_ = 1;
      --findings_.schedules;
      failed = try_seeds(failed->order.seed);
    }
    findings_.seconds = elapsed();
    if (failed || failed_survey) explain(failed ? *failed : *failed_survey);
  }

  // The surveys are the same whatever the seeds, so a seed means one schedule on every machine. Returns one that fails.
  std::optional<Run> survey() {
    activity_ = "looking for what the threads share";
    std::vector<stats::SiteSighting> sightings;
    std::optional<Run> failed;
    for (uint64_t seed = 0; seed < kSurveys; ++seed) {
      vm_.begin({.task = Task::survey, .seed = seed});
      const std::optional<Run> run = vm_.await_run(deadline_);
      if (!run) break;
      sightings.insert(sightings.end(), run->sightings.begin(), run->sightings.end());
      if (run->has_failed() && !failed) failed = run;
      if (run->outcome.ending == Ending::step_limit) break;
    }
    // A lane that is still busy would not read.
    if (vm_.running() == 0) vm_.teach(share_out(sightings));
    return failed;
  }

  // Runs are counted in the order of their seeds, whatever order they end in.
  std::optional<Run> try_seeds(uint64_t first) {
    activity_.clear();
    std::map<uint64_t, Run> ended;
    bool has_failure = false;
    for (uint64_t next = first, uncounted = first; uncounted <= settings_.seeds.last;) {
      while (!has_failure && next <= settings_.seeds.last && vm_.running() < jobs_ && Clock::now() < deadline_) {
        vm_.begin({.task = Task::search,
                   .stall_millis = settings_.stall_millis,
                   .may_outlast_sleep = settings_.may_outlast_sleep,
                   .seed = next++});
      }
      std::optional<Run> run = vm_.await_run(deadline_);
      findings_.is_out_of_time = !run;
      if (run) {
        has_failure |= run->has_failed();
        ended.emplace(run->order.seed, std::move(*run));
      }
      for (; !ended.empty() && (ended.begin()->first == uncounted || findings_.is_out_of_time); ++uncounted) {
        Run counted = std::move(ended.extract(ended.begin()).mapped());
        count(counted);
        if (counted.has_failed()) return counted;
      }
      if (findings_.is_out_of_time) break;
    }
    return std::nullopt;
  }

  // Runs that share files or ports can make each other fail, so from here on there is one at a time.
  std::optional<Run> run_alone(const stats::Order& order, const Deviations& deviations, Clock::time_point deadline) {
    const Clock::time_point patience = std::min(deadline, Clock::now() + kLongestShrinking);
    while (vm_.running() > 0 && vm_.await_run(patience)) {
    }
    if (vm_.running() == vm_.lane_count()) return std::nullopt;
    vm_.begin(order, deviations);
    for (;;) {
      std::optional<Run> run = vm_.await_run(deadline);
      if (!run || (run->order.task == order.task && run->order.seed == order.seed)) return run;
    }
  }

  bool repeats(const Run& failed) {
    const std::optional<Run> again = run_alone(failed.order, {}, deadline_);
    return !again || again->has_failed();
  }

  // A trial that takes far longer than the failure did is given up, which leaves in the switches that end spin-waits.
  // Where the failure is the step limit, a small part of it stands in for the whole.
  Run cut_down(const Run& failed) {
    const bool is_endless = failed.outcome.ending == Ending::step_limit;
    const uint64_t patience =
        is_endless ? std::max<uint64_t>(settings_.step_limit / 16, 100'000) : 2 * failed.outcome.steps + 100'000;
    const Clock::time_point deadline =
        std::min(Clock::now() + kLongestShrinking - kShrinkingPastDeadline, deadline_) + kShrinkingPastDeadline;
    Run best = failed;
    int trials = 0;
    const auto trial = [&](const Deviations& deviations) -> std::optional<Deviations> {
      activity_ = fmt::format("cutting down a failing schedule of {} switches", best.outcome.switches);
      ++trials;
      const std::optional<Run> run =
          run_alone({.task = Task::follow, .seed = failed.order.seed, .patience = patience}, deviations, deadline);
      if (!run || !run->fails_like(failed)) return std::nullopt;
      best = *run;
      return best.deviations;
    };
    shrink(failed.deviations, trial, [&] { return trials < kMostTrials && Clock::now() < deadline; });
    return best;
  }

  bool tell(const Run& run, Failure& failure) {
    vm_.take_output();
    const stats::Order order{.task = Task::tell, .seed = run.order.seed, .switches = run.outcome.switches};
    const std::optional<Run> told = run_alone(order, run.deviations, kNever);
    if (!told || !told->fails_like(run)) return false;
    failure.run = *told;
    failure.output = vm_.take_output();
    return true;
  }

  void explain(const Run& failed) {
    Failure& failure = findings_.failure.emplace(Failure{failed, failed.outcome.switches});
    failure.is_from_survey = failed.order.task == Task::survey;
    // With no lane free, the time ran out in runs that do not end, and the schedule is given as it was found.
    if (vm_.running() == vm_.lane_count() && !vm_.await_run(Clock::now() + kShrinkingPastDeadline)) return;
    const Run shortest = cut_down(failed);
    failure.is_repeatable = tell(shortest, failure) || tell(failed, failure);
  }

  const Settings& settings_;
  Progress progress_;
  std::string activity_ = "running up to the first Thread.start";
  ExploredVm vm_;
  size_t jobs_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point deadline_ = kNever;
  Findings findings_;
  std::unordered_set<uint64_t> fingerprints_;
};

}  // namespace

Findings search(const Settings& settings) { return Search(settings).run(); }

}  // namespace peep::tools::explore
