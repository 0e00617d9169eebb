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

}  // namespace

Strategy::Strategy(const stats::Order& order, uint64_t step_limit) : seed_(scramble(order.seed)), state_(seed_) {
  quantum_ = std::min(one_of<uint64_t>({2000, 20'000, 200'000}), step_limit / 64 + 1);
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
  collects_anywhere_ = happens(0.125);
  stall_chance_ = one_of({0.0, 0.5, 0.1, 0.02});
  stall_nanos_left_ = order.stall_millis * kNanosPerMilli;
  may_outlast_sleep_ = order.may_outlast_sleep;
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

int64_t Strategy::priority_of(Runner& runner) {
  if (runner.priority == 0) runner.priority = draw_priority();
  return runner.priority;
}

Runner& Strategy::highest_of(Rivals rivals) {
  Runner* highest = rivals.front();
  for (Runner* rival : rivals) {
    if (priority_of(*rival) > highest->priority) highest = rival;
  }
  return *highest;
}

Runner& Strategy::at_point(Runner& self, const Site& site, Rivals rivals) {
  const double share = share_of(site);
  if (share == 0) return self;
  const double thinning = kDenseVisits / self.moment.visit;
  if (method_ == Method::walk) return happens(density_ * std::min(thinning, 1.0)) ? at_block(rivals) : self;
  if (method_ == Method::pct) {
    if (happens(std::min(density_ * share, 0.5))) self.priority = --lowest_priority_;
  } else if (method_ == Method::traps) {
    if (is_trap(site) && happens(trap_visits_ / self.moment.visit)) self.priority = --lowest_priority_;
  } else if (happens(thinning)) {
    self.priority = draw_priority();
  }
  Runner& rival = highest_of(rivals);
  Runner& next = rival.priority > priority_of(self) ? rival : self;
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
  return method_ == Method::walk ? *rivals[draw() % rivals.size()] : highest_of(rivals);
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
  if (is_promising ? !happens(0.25 / self.moment.visit) : !collects_anywhere_ || !happens(share_of(site))) return false;
  --collections_left_;
  return true;
}

bool Strategy::wants_stall(const Site* site) {
  if (stall_chance_ == 0 || (site != nullptr && share_of(*site) == 0) || !happens(stall_chance_)) return false;
  const int64_t nanos = time_to_next_wake();
  if (nanos >= stall_nanos_left_) return is_hopeful_sleep_due() && std::exchange(may_outlast_sleep_, false);
  stall_nanos_left_ -= nanos + kNanosPerMilli;
  return true;
}

}  // namespace peep::vm::explore
