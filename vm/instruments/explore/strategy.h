// How a seed chooses. Each seed is one of four kinds of search:
//
//  - a random walk, which switches at each contested site with some chance;
//  - PCT (Burckhardt and others, 2010): threads have random priorities and the highest runs, but at a few random points
//    the running one drops to the lowest;
//  - traps: the same, but every thread drops at the same few sites, which gathers them in one window or one ring;
//  - POS (Yuan and others, 2018): a thread draws a new priority after each step, as do those about to touch the same
//    address.
//
// Among many threads alike, chance seldom treats the right one differently. So some seeds single one out, each in turn.
#pragma once

#include <optional>
#include <span>

#include "stats/plumbing/split_mix.h"
#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/run.h"

namespace peep::vm::explore {

class Strategy {
 public:
  // The threads that could run in place of the running one, longest waiting first. Never empty.
  using Rivals = std::span<Runner* const>;

  explicit Strategy(const stats::Order& order);

  // Each returns the thread to run, which may be `self`.
  Runner& at_point(Runner& self, const Site& site, Rivals rivals);
  Runner& at_yield(Runner& self, Rivals rivals, bool may_stay);
  Runner& at_block(Rivals rivals);

  // Fairness: whether a thread that has been first in the queue for so many steps must now run.
  bool has_waited_enough(Runner& first, uint64_t steps);

  bool wants_collection(const Runner& self, const Site& site, Point::Kind kind);
  void after_collection();
  // `site` is null where a thread gives way.
  bool wants_stall(const Site* site);
  bool wants_spurious_wake(const stats::Moment& moment);
  // The action for a read that may miss up to so many writes, if it is to miss any.
  std::optional<uint32_t> stale_read(const stats::Moment& moment, uint32_t most_missed, bool may_keep);

 private:
  enum class Method : uint8_t { walk, pct, traps, pos };
  // What sets the chosen thread apart.
  enum class Fate : uint8_t { none, first, last, only_one_dropped, never_dropped };

  uint64_t draw() { return stats::split_mix_step(state_); }
  static double fraction(uint64_t word) { return static_cast<double>(word >> 11) * 0x1p-53; }
  bool happens(double chance) { return fraction(draw()) < chance; }
  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[draw() % values.size()];
  }
  int64_t draw_priority() { return static_cast<int64_t>(draw() >> 2) + 1; }
  bool is_chosen(const Runner& runner) const { return fate_ != Fate::none && runner.ordinal == chosen_; }
  bool may_drop(const Runner& runner) const;
  int64_t priority_of(Runner& runner);
  Runner& highest_of(Rivals rivals);
  // The chance that this visit is the one in a run at which to do something.
  double share_of(const Site& site) const;
  bool is_trap(const Site& site) const;

  uint64_t seed_;
  uint64_t state_;
  Method method_ = Method::walk;
  double density_ = 0;             // a walk's chance of switching, or the number of drops or traps to expect
  double trap_visits_ = 0;         // for so many of a thread's visits a trap never misses
  bool looks_everywhere_ = false;  // and not only where the surveys saw contest
  uint64_t quantum_ = 0;
  int64_t lowest_priority_ = 0;
  int64_t highest_priority_ = INT64_MAX / 2 + 2;
  int collections_left_ = 0;
  bool collects_anywhere_ = false;
  double stall_chance_ = 0;
  int64_t stall_nanos_left_ = 0;
  bool may_outlast_sleep_ = false;
  Fate fate_ = Fate::none;
  uint32_t chosen_ = 0;
  bool favours_services_ = false;
  double cleanup_chance_ = 0, timeout_chance_ = 0, wake_chance_ = 0, stale_chance_ = 0, keep_chance_ = 0;
  int timeouts_left_ = 0;
  bool is_stale_by_site_ = false;
};

}  // namespace peep::vm::explore
