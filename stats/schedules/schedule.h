// A schedule, as `peep explore` finds it and `peep run --schedule` follows it: the places where a run departs from the
// plain order, in which a thread runs until it must wait and the one that has waited longest goes next.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace peep::stats {

constexpr uint64_t kDefaultStepLimit = 50'000'000;

// A place in one thread's run. It counts nothing that other threads do, nor what this one does elsewhere in the code,
// so it usually still exists when the schedule before it has changed. That is what lets a schedule be cut down.
struct Moment {
  uint32_t thread = 0;  // in order of starting
  uint32_t site = 0;    // a hash of the last switch point that the thread came to
  uint32_t visit = 0;   // to that site by this thread, from 1
  uint32_t stop = 0;    // 0 at the point itself, and then one more each time that the thread gives way

  auto operator<=>(const Moment&) const = default;  // NOLINT(modernize-use-nullptr): it misreads <=>
};

struct Deviation {
  static constexpr uint32_t kCollect = UINT32_MAX;
  static constexpr uint32_t kStall = UINT32_MAX - 1;  // time passes until the next sleep or timeout ends
  static constexpr uint32_t kWake = UINT32_MAX - 2;   // a wait ends at once, for no reason
  static constexpr uint32_t kFirstStale = 1U << 31, kOldestStale = 1000;

  // A read misses so many of the last writes. If that is kept, so do the thread's next reads, for as long as they may.
  static uint32_t stale(uint32_t missed, bool is_kept) { return kFirstStale + 2 * missed + (is_kept ? 1 : 0); }

  Moment at;
  uint32_t action = 0;  // one of those, or the thread to run

  bool is_switch() const { return action < kFirstStale; }
  bool is_stale() const { return !is_switch() && action < kWake; }
  uint32_t missed_writes() const { return (action - kFirstStale) / 2; }
  bool is_kept() const { return action % 2 != 0; }
};

struct Schedule {
  uint64_t seed = 0;  // of identity hashes, random numbers and notify
  uint64_t step_limit = kDefaultStepLimit;
  std::vector<Deviation> deviations{};

  bool has_stale_reads() const;
};

// SEED[/LIMIT], then ",THREAD.SITE.VISIT[.STOP]-ACTION" for each deviation. No shell needs it quoted.
std::string format_schedule(const Schedule& schedule);
// Throws std::runtime_error.
Schedule parse_schedule(std::string_view text);

}  // namespace peep::stats
