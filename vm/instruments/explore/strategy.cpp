#include "vm/instruments/explore/strategy.h"

#include <algorithm>
#include <utility>

#include "vm/instruments/explore/pace.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::explore {
namespace {

constexpr uint64_t kShortestQuantum = 500;
// Past so many visits to a site, a thread is ever less likely to be switched there, which keeps schedules short.
constexpr double kDenseVisits = 32;
constexpr uint32_t kSmallestCrowd = 8;
// Above those that are drawn.
constexpr int64_t kStarterPriority = INT64_MAX / 2 + 1;

}  // namespace

Strategy::Strategy(const stats::Order& order) : seed_(scramble(order.seed)), state_(seed_) {
  quantum_ = std::min(one_of<uint64_t>({2000, 20'000, 200'000}), order.step_limit / 64 + 1);
  if (order.task == stats::Task::survey) {
    // From threads in step with each other to threads one after another.
    density_ = 0.25 / static_cast<double>(1 << 3 * order.seed);
    return;
  }
  method_ = one_of({Method::walk, Method::pct, Method::traps, Method::pos});
  density_ = method_ == Method::walk ? one_of({0.5, 0.25, 0.1, 0.03}) : one_of({1.0, 2.0, 3.0, 6.0});
  trap_visits_ = one_of({1.0, kDenseVisits});
  looks_everywhere_ = happens(0.125);
  collections_left_ = one_of({0, 0, 1, 2});
  // With JUnit in the heap, a collection takes as long as ten runs.
  collects_anywhere_ = happens(run->is_test ? 0.03 : 0.125);
  stall_chance_ = one_of({0.0, 0.5, 0.1, 0.02});
  stall_nanos_left_ = order.stall_millis * kNanosPerMilli;
  may_outlast_sleep_ = order.may_outlast_sleep;

  // Drawn apart, so that a seed's switches are the same with and without these.
  const uint64_t main_state = std::exchange(state_, scramble(seed_));
  cleanup_chance_ = one_of({0.3, 0.05, 0.005});
  timeout_chance_ = one_of({0.0, 0.5, 0.1, 0.02}) * (order.tries.timeouts ? 1 : 0);
  timeouts_left_ = one_of({1, 1, 2, 8});
  wake_chance_ = one_of({0.0, 0.5, 0.1}) * (order.tries.spurious_wakeups ? 1 : 0);
  stale_chance_ = one_of({1.0, 0.5, 0.5, 0.1}) * (order.tries.stale_reads ? 1 : 0);
  is_stale_by_site_ = happens(0.5);
  keep_chance_ = one_of({0.0, 0.5});
  if (order.threads >= kSmallestCrowd && order.seed % 2 == 0) {
    fate_ = one_of({Fate::first, Fate::last, Fate::only_one_dropped, Fate::only_one_dropped, Fate::never_dropped});
    chosen_ = order.seed / 2 % order.threads + 1;
    method_ = Method::traps;
    quantum_ = order.step_limit / 64 + 1;
  }
  state_ = main_state;
}

// A site that no survey reached lies on a rare path, which makes it a good place to switch.
double Strategy::share_of(const Site& site) const {
  if (site.share > 0) return site.share / static_cast<double>(site.surveyed_visits);
  if (site.share == Site::kUnsurveyed) return (site.context == 0 ? 0.1 : 0.005) / site.visits;
  return looks_everywhere_ ? 0.02 / site.visits : 0;
}

bool Strategy::is_trap(const Site& site) const {
  const double share = site.share > 0 ? site.share : share_of(site) * site.visits;
  return fraction(scramble(seed_ + site.key)) < std::min(density_ * share, 0.5);
}

bool Strategy::may_drop(const Runner& runner) const {
  if (fate_ == Fate::none) return true;
  if (runner.ordinal == 0) return false;
  return fate_ == Fate::only_one_dropped ? is_chosen(runner) : fate_ == Fate::never_dropped && !is_chosen(runner);
}

// Where one is singled out, the whole crowd is started before any of it runs.
int64_t Strategy::priority_of(Runner& runner) {
  if (favours_services_ && runner.is_service) return INT64_MAX;
  if (runner.priority != 0) return runner.priority;
  runner.priority = draw_priority();
  if (fate_ != Fate::none && runner.ordinal == 0) runner.priority = kStarterPriority;
  if (is_chosen(runner))
    runner.priority = fate_ == Fate::last || fate_ == Fate::never_dropped ? 1 : kStarterPriority - 1;
  return runner.priority;
}

Runner& Strategy::highest_of(Rivals rivals) {
  Runner* highest = rivals.front();
  for (Runner* rival : rivals) {
    if (priority_of(*rival) > priority_of(*highest)) highest = rival;
  }
  return *highest;
}

Runner& Strategy::at_point(Runner& self, const Site& site, Rivals rivals) {
  if (favours_services_) {
    if (self.is_service) return self;
    if (Runner& highest = highest_of(rivals); highest.is_service) return highest;
    favours_services_ = false;
  }
  const double share = share_of(site);
  if (share == 0) return self;
  const double thinning = kDenseVisits / self.moment.visit;
  if (method_ == Method::walk) return happens(density_ * std::min(thinning, 1.0)) ? at_block(rivals) : self;
  if (method_ == Method::pct) {
    if (happens(std::min(density_ * share, 0.5))) self.priority = --lowest_priority_;
  } else if (method_ == Method::traps) {
    if (may_drop(self) && is_trap(site) && happens(trap_visits_ / self.moment.visit))
      self.priority = --lowest_priority_;
  } else if (happens(thinning)) {
    self.priority = draw_priority();
  }
  Runner& rival = highest_of(rivals);
  Runner& next = priority_of(rival) > priority_of(self) ? rival : self;
  if (method_ == Method::pos && next.address != 0 && happens(thinning)) {
    for (Runner* other : rivals) {
      if (other != &next && other->address == next.address) other->priority = draw_priority();
    }
  }
  return next;
}

Runner& Strategy::at_yield(Runner& self, Rivals rivals, bool may_stay) {
  if (may_stay && happens(0.25)) return self;
  self.priority = --lowest_priority_;
  return at_block(rivals);
}

Runner& Strategy::at_block(Rivals rivals) {
  return method_ == Method::walk && !favours_services_ ? *rivals[draw() % rivals.size()] : highest_of(rivals);
}

// The quantum shrinks, since needing it at all suggests that threads wait for each other by polling.
bool Strategy::has_waited_enough(Runner& first, uint64_t steps) {
  if (steps < quantum_) return false;
  if (quantum_ >= 2 * kShortestQuantum) quantum_ /= 2;
  first.priority = ++highest_priority_;
  return true;
}

bool Strategy::wants_collection(const Runner& self, const Site& site, Point::Kind kind) {
  if (collections_left_ == 0) return false;
  const bool is_promising = kind == Point::Kind::referent && self.moment.visit <= kDenseVisits;
  // An object can be finalised while one of its methods is still running.
  const bool may_clean_up = run->has_cleanups && site.context == 0 && self.has_run_subject && !self.is_service &&
                            happens(cleanup_chance_ / self.moment.visit);
  if (!may_clean_up &&
      (is_promising ? !happens(0.25 / self.moment.visit) : !collects_anywhere_ || !happens(share_of(site)))) {
    return false;
  }
  --collections_left_;
  return true;
}

void Strategy::after_collection() { favours_services_ = run->has_cleanups; }

bool Strategy::wants_stall(const Site* site) {
  if (timeout_chance_ != 0 && timeouts_left_ != 0 && (site == nullptr || share_of(*site) != 0) &&
      happens(site == nullptr ? timeout_chance_ : timeout_chance_ / 4) && is_own_timeout_due()) {
    --timeouts_left_;
    return true;
  }
  if (stall_chance_ == 0 || (site != nullptr && share_of(*site) == 0) || !happens(stall_chance_)) return false;
  const int64_t nanos = time_to_next_wake();
  if (nanos >= stall_nanos_left_) return is_hopeful_sleep_due() && std::exchange(may_outlast_sleep_, false);
  stall_nanos_left_ -= nanos + kNanosPerMilli;
  return true;
}

// Ever rarer, or a loop that waits again would never end.
bool Strategy::wants_spurious_wake(const stats::Moment& moment) {
  return wake_chance_ != 0 && happens(wake_chance_ / moment.visit);
}

std::optional<uint32_t> Strategy::stale_read(const stats::Moment& moment, uint32_t most_missed, bool may_keep) {
  if (stale_chance_ == 0) return std::nullopt;
  const double luck = fraction(is_stale_by_site_ ? scramble(seed_ + moment.site) : draw());
  if (luck >= stale_chance_ || !happens(kDenseVisits / moment.visit / moment.visit)) return std::nullopt;
  const uint32_t missed = happens(0.5) ? most_missed : 1 + draw() % most_missed;
  return stats::Deviation::stale(missed, may_keep && happens(keep_chance_));
}

}  // namespace peep::vm::explore
