#include "tools/explore/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "stats/plumbing/numbers.h"
#include "tools/explore/shares.h"
#include "tools/explore/shrinking.h"
#include "tools/plumbing/progress.h"

namespace peep::tools::explore {
namespace {

using stats::Ending;
using stats::Task;
using namespace std::chrono_literals;

constexpr uint64_t kSurveys = 4, kMostUnrepeated = 3;
constexpr uint64_t kStepsPerSurveyed = 10;
constexpr int kMostTrials = 2000;
constexpr auto kLongestShrinking = 20s;
constexpr auto kShrinkingPastDeadline = 3s;
constexpr auto kLeastForReplay = 60s;
constexpr Clock::time_point kNever = Clock::time_point::max();

class Search {
 public:
  Search(const Settings& settings, std::string label) : settings_(settings), label_(std::move(label)) {
    const std::optional<double> seconds = settings.seconds();
    if (!seconds) return;
    deadline_ = start_ + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(*seconds));
  }

  // A replay starts afresh, so the VM must make way for it, and start again if the search goes on.
  Findings run() {
    for (uint64_t first = seeds_.first; first <= seeds_.last;) {
      std::optional<Failure> failure = search_from(first);
      vm_->end();
      vm_.reset();
      if (!failure || failure->run.outcome.ending == Ending::crash || fails_in_replay(failure->run)) {
        findings_.failure = std::move(failure);
        break;
      }
      const bool can_go_on = findings_.has_started_thread && !failure->is_from_survey && !settings_.replay;
      if (++findings_.unrepeated == kMostUnrepeated || !can_go_on) break;
      first = failure->run.order.seed + 1;
      jobs_ = 1;
    }
    findings_.unmatched = unmatched_.value_or(std::set<std::string>());
    return findings_;
  }

 private:
  double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void show_progress() {
    if (settings_.builds_test) return;
    progress_.update([this] {
      if (!activity_.empty()) return fmt::format("{}{}, {:.0f} s", label_, activity_, elapsed());
      return fmt::format("{}{} schedules, {} distinct, {:.0f} a second, {:.0f} s", label_, findings_.schedules,
                         findings_.distinct_schedules, static_cast<double>(findings_.schedules) / elapsed(), elapsed());
    });
  }

  void count(const Run& run) {
    const bool is_skipped = !run.has_failed() && !run.cause.empty();
    if (findings_.schedules == 0 || !is_skipped)
      findings_.why_skipped = is_skipped ? std::optional(run.cause) : std::nullopt;
    ++findings_.schedules;
    findings_.switch_points += run.outcome.choices;
    fingerprints_.insert(run.outcome.fingerprint);
    findings_.distinct_schedules = fingerprints_.size();
  }

  void note_unmatched(const Run& run) {
    if (!run.unmatched) return;
    if (!unmatched_) unmatched_ = run.unmatched;
    std::erase_if(*unmatched_, [&](const std::string& entry) { return !run.unmatched->contains(entry); });
  }

  void warn_of_left_out_file() {
    if (const auto& path = vm_->files().left_out(); path && findings_.unrepeated == 0) {
      findings_.warnings.push_back(describe_left_out(*path));
    }
  }

  std::optional<Failure> search_from(uint64_t first) {
    activity_ = "running up to the first Thread.start";
    jobs_ = std::min<uint64_t>(jobs_ - 1, seeds_.last - first) + 1;
    vm_.emplace(settings_, jobs_, std::nullopt, [this] { show_progress(); });
    findings_.is_out_of_time = !vm_->await_start(deadline_);
    findings_.seconds = elapsed();
    if (const std::optional<Run>& lone = vm_->lone_run()) {
      count(*lone);
      note_unmatched(*lone);
      warn_of_left_out_file();
      return lone->has_failed() ? std::optional(Failure{.run = *lone, .output = vm_->take_output()}) : std::nullopt;
    }
    if (findings_.is_out_of_time) return std::nullopt;
    findings_.has_started_thread = true;
    const std::optional<Run> failed = settings_.replay ? follow(*settings_.replay) : find_failure(first);
    findings_.seconds = elapsed();
    warn_of_left_out_file();
    if (const std::optional<std::string> stuck = vm_->describe_stuck_run(); stuck && !failed) {
      findings_.warnings.push_back(*stuck);
    }
    return failed ? std::optional(explain(*failed)) : std::nullopt;
  }

  std::optional<Run> follow(const stats::Schedule& schedule) {
    activity_ = "following the schedule";
    std::optional<Run> run = run_alone({.task = Task::follow, .seed = schedule.seed, .step_limit = schedule.step_limit},
                                       schedule.deviations, deadline_);
    findings_.is_out_of_time = !run;
    if (run) count(*run);
    if (run && !run->has_failed() && run->outcome.deviations < schedule.deviations.size()) {
      findings_.warnings.push_back(fmt::format("only {} of the schedule's {} choices came up; has the program changed?",
                                               run->outcome.deviations, schedule.deviations.size()));
    }
    return run && run->has_failed() ? run : std::nullopt;
  }

  std::optional<Run> find_failure(uint64_t first) {
    const std::optional<Run> failed_survey = survey();
    if (settings_.is_test && !failed_survey && last_survey_ && surveyed_choices_ == 0 && vm_->running() == 0) {
      for (uint64_t seed = 0; seed < kSurveys; ++seed) count(*last_survey_);
      return std::nullopt;
    }
    std::optional<Run> failed = try_seeds(first);
    if (failed && jobs_ > 1 && !repeats(*failed)) {
      progress_.announce("warning: a failure did not repeat when run alone, so the search goes on with one job");
      jobs_ = 1;
      --findings_.schedules;
      failed = try_seeds(failed->order.seed);
    }
    return failed ? failed : failed_survey;
  }

  std::optional<Run> run_survey(uint64_t seed) {
    if (Clock::now() >= deadline_) return std::nullopt;
    vm_->begin({.task = Task::survey, .seed = seed, .step_limit = step_limit_});
    return vm_->await_run(deadline_);
  }

  // A run that has reached the limit may be long or endless. The plain order tells which, if it ends in time.
  bool raise_step_limit() {
    if (settings_.step_limit || std::exchange(has_measured_, true)) return false;
    vm_->begin({.task = Task::follow, .is_open_ended = true, .step_limit = step_limit_});
    const std::optional<Run> plain = vm_->await_run(deadline_);
    // A test is known to end, so then it is the time that is short.
    if (!plain) return settings_.is_test && !settings_.builds_test;
    const uint64_t needed = kStepsPerSurveyed * plain->outcome.steps;
    if (plain->outcome.ending == Ending::step_limit || needed <= step_limit_) return false;
    step_limit_ = needed;
    return true;
  }

  // The surveys are the same whatever the seeds, so a seed means one schedule on every machine. They also show how many
  // steps the program needs. Returns one that fails.
  std::optional<Run> survey() {
    activity_ = "looking for what the threads share";
    std::vector<stats::SiteSighting> sightings;
    std::optional<Run> failed;
    step_limit_ = settings_.step_limit.value_or(stats::kDefaultStepLimit);
    for (uint64_t seed = 0; seed < kSurveys; ++seed) {
      std::optional<Run> run = last_survey_ = run_survey(seed);
      if (run && run->outcome.ending == Ending::step_limit && raise_step_limit()) run = last_survey_ = run_survey(seed);
      if (!run) break;
      sightings.insert(sightings.end(), run->sightings.begin(), run->sightings.end());
      note_unmatched(*run);
      threads_ = std::max<uint64_t>(threads_, run->outcome.threads);
      surveyed_choices_ += run->outcome.choices;
      const bool is_endless = run->outcome.ending == Ending::step_limit;
      if (!settings_.step_limit && !is_endless)
        step_limit_ = std::max(step_limit_, kStepsPerSurveyed * run->outcome.steps);
      if (run->has_failed() && !failed) (failed = run)->order.step_limit = step_limit_;
      if (is_endless) break;
    }
    // A lane that is still busy would not read.
    if (vm_->running() == 0) vm_->teach(share_out(sightings));
    if (vm_->has_touched_outside()) jobs_ = 1;
    return failed;
  }

  // Runs are counted in the order of their seeds, whatever order they end in.
  std::optional<Run> try_seeds(uint64_t first) {
    activity_.clear();
    std::map<uint64_t, Run> ended;
    bool has_failure = false;
    for (uint64_t next = first, uncounted = first; uncounted <= seeds_.last;) {
      while (!has_failure && next <= seeds_.last && vm_->running() < jobs_ && Clock::now() < deadline_) {
        vm_->begin({.task = Task::search,
                    .stall_millis = settings_.stall_millis,
                    .may_outlast_sleep = settings_.may_outlast_sleep,
                    .tries = settings_.tries,
                    .threads = threads_,
                    .seed = next++,
                    .step_limit = step_limit_});
      }
      std::optional<Run> run = vm_->await_run(deadline_);
      if (jobs_ > 1 && vm_->has_touched_outside()) {
        while (vm_->running() > 0 && vm_->await_run(deadline_)) {
        }
        jobs_ = 1;
        return try_seeds(uncounted);
      }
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

  // Runs that share ports can make each other fail, so from here on there is one at a time.
  std::optional<Run> run_alone(const stats::Order& order, const Deviations& deviations, Clock::time_point deadline,
                               const std::vector<uint64_t>& highlights = {}) {
    const Clock::time_point patience = std::min(deadline, Clock::now() + kLongestShrinking);
    while (vm_->running() > 0 && vm_->await_run(patience)) {
    }
    if (vm_->running() == vm_->lane_count()) return std::nullopt;
    vm_->take_output();
    vm_->begin(order, deviations, highlights);
    for (;;) {
      std::optional<Run> run = vm_->await_run(deadline);
      if (!run || (run->order.task == order.task && run->order.seed == order.seed)) return run;
    }
  }

  bool repeats(const Run& failed) {
    const std::optional<Run> again = run_alone(failed.order, {}, deadline_);
    return !again || again->has_failed();
  }

  static stats::Order order_to(Task task, const Run& run) {
    return {.task = task, .seed = run.order.seed, .step_limit = run.order.step_limit, .switches = run.outcome.switches};
  }

  // A trial that takes far longer than the failure did is given up, which leaves in the switches that end spin-waits.
  // Where the failure is the step limit, a small part of it stands in for the whole.
  Run cut_down(const Run& failed) {
    stats::Order order = order_to(Task::follow, failed);
    order.patience = failed.outcome.ending == Ending::step_limit ? std::max<uint64_t>(order.step_limit / 16, 100'000)
                                                                 : 2 * failed.outcome.steps + 100'000;
    const Clock::time_point deadline =
        std::min(Clock::now() + kLongestShrinking - kShrinkingPastDeadline, deadline_) + kShrinkingPastDeadline;
    Run best = failed;
    int trials = 0;
    const auto trial = [&](const Deviations& deviations) -> std::optional<Deviations> {
      activity_ = fmt::format("cutting down a failing schedule of {} switches", best.outcome.switches);
      ++trials;
      const std::optional<Run> run = run_alone(order, deviations, deadline);
      if (!run || !run->fails_like(failed)) return std::nullopt;
      best = *run;
      return best.deviations;
    };
    shrink(failed.deviations, trial, [&] { return trials < kMostTrials && Clock::now() < deadline; });
    return best;
  }

  bool tell(const Run& run, Failure& failure) {
    activity_ = "telling the story";
    stats::Order outlining = order_to(Task::outline, run);
    if (run.outcome.ending == Ending::step_limit)
      outlining.patience = std::max<uint64_t>(run.order.step_limit / 16, 100'000);
    const std::optional<Run> outline = run_alone(outlining, run.deviations, kNever);
    if (!outline) return false;
    const std::optional<Run> told = run_alone(order_to(Task::tell, run), run.deviations, kNever, outline->highlights);
    if (!told || !told->fails_like(run)) return false;
    failure.run = *told;
    failure.output = vm_->take_output();
    return true;
  }

  Failure explain(const Run& failed) {
    Failure failure{failed, failed.outcome.switches, failed.order.task == Task::survey};
    // With no lane free, the time ran out in runs that do not end, and the schedule is given as it was found.
    if (vm_->running() == vm_->lane_count() && !vm_->await_run(Clock::now() + kShrinkingPastDeadline)) return failure;
    if (settings_.replay || !tell(cut_down(failed), failure)) tell(failed, failure);
    return failure;
  }

  bool fails_in_replay(const Run& failed) {
    activity_ = "checking that the replay fails";
    const Clock::time_point now = Clock::now();
    ExploredVm replay(settings_, 1, failed.schedule(), [this] { show_progress(); });
    return replay.await_start(now + kLeastForReplay + 2 * (now - start_)) && replay.lone_run() &&
           replay.lone_run()->fails_like(failed);
  }

  const Settings& settings_;
  SeedRange seeds_ = settings_.seeds();
  std::string label_, activity_;
  Progress progress_;
  std::optional<ExploredVm> vm_;
  uint64_t jobs_ = settings_.jobs;
  uint64_t step_limit_ = 0, surveyed_choices_ = 0;
  uint32_t threads_ = 0;
  bool has_measured_ = false;
  std::optional<Run> last_survey_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point deadline_ = kNever;
  Findings findings_;
  std::unordered_set<uint64_t> fingerprints_;
  std::optional<std::set<std::string>> unmatched_;
};

}  // namespace

std::string Findings::why_unexplored() const {
  if (failure || unrepeated != 0) return "";
  if (why_skipped) return "the test was skipped: " + *why_skipped;
  if (schedules == 0) return "the time ran out before any schedule had ended, so nothing was explored";
  if (!has_started_thread)
    return "the program never started a thread, so there were never two threads to choose between";
  return switch_points == 0 ? "the program never had two threads to choose between" : "";
}

Findings search(const Settings& settings, const std::string& label) { return Search(settings, label).run(); }

}  // namespace peep::tools::explore
