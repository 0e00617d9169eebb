#include "vm/instruments/debugger/history/checkpoints.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <vector>

#include "stats/plumbing/limits.h"
#include "vm/instruments/debugger/history/recording.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::debugger {
namespace {

// To turn round runs the last interval again. It is as short as the run can afford, within these bounds.
constexpr int64_t kShortestInterval = 100 * kNanosPerMilli, kLongestInterval = 2 * kNanosPerSecond;
constexpr int64_t kLeastTicksBetween = 100'000;
constexpr size_t kFewest = 4, kMost = 32;
constexpr size_t kBytesBesideHeap = size_t{64} << 20;

// Checkpoints may take a tenth of the run's time, and may save up for a burst of barriers. Most of the cost of
// one comes later, as the VM writes to the pages that it shares.
class ForkBudget {
 public:
  // A failure is run again in order to go back from it, which is worth a few seconds.
  void begin(int64_t now) {
    const bool is_rerun = options().peep.suite || !options().peep.schedule.empty();
    paid_until_ = now - (is_rerun ? kMostSavedNanos : kFirstSavedNanos);
    faults_ = page_faults();
  }

  // A few can be had on credit, and then no more until those are paid for.
  bool has_room(int64_t now, bool may_borrow) {
    if (now >= paid_until_) {
      pay((page_faults() - faults_) * kNanosPerFault);
      faults_ = page_faults();
    }
    if (now >= paid_until_) loans_ = 0;
    return now >= paid_until_ || (may_borrow && loans_++ < kMostLoans);
  }

  void note_fork(int64_t start, int64_t end) {
    paid_until_ = std::clamp(paid_until_, end - kMostSavedNanos, end + kLongestInterval);
    pay(end - start);
    faults_ = page_faults();
  }

 private:
  static constexpr int64_t kRunPerCost = 10, kNanosPerFault = 5000;
  static constexpr int64_t kFirstSavedNanos = 200 * kNanosPerMilli, kMostSavedNanos = 30 * kNanosPerSecond;
  static constexpr int64_t kMostLoans = 6;

  static int64_t page_faults() {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_minflt;
  }
  void pay(int64_t nanos) { paid_until_ += nanos * kRunPerCost; }

  int64_t paid_until_ = 0, faults_ = 0, loans_ = 0;
};

struct History {
  std::vector<Checkpoint> checkpoints;  // by tick
  std::string start;
  uint64_t beginnings = 0;
  bool is_late = false;  // the budget has denied it a first checkpoint
  uint64_t memory_budget = 0;
  int64_t last_nanos = 0, due_nanos = 0;
  ForkBudget fork_budget;
};

History& history() { return lasting<History>(); }

void forget_history(std::string_view what) {
  history().checkpoints.clear();
  history().start = what;
  history().is_late = false;
  ++history().beginnings;
  mode = Mode::unrecorded;
}

void drop_overwritten() {
  const auto is_lost = [](const Checkpoint& each) {
    return !call_journal.still_has(each.calls_place) || !clock_journal.still_has(each.clocks_place);
  };
  if (std::erase_if(history().checkpoints, is_lost) == 0) return;
  history().start = fmt::format("the last {} MiB of input and {} MiB of clock readings, which is all that is kept",
                                call_journal.capacity() >> 20, clock_journal.capacity() >> 20);
}

// Drops those that leave the smallest gaps, for their distance from what matters. The first and the last stay.
void thin(int64_t shown_tick) {
  std::vector<Checkpoint>& all = history().checkpoints;
  // At worst each comes to differ from the others in every page.
  const size_t most =
      std::clamp<size_t>(history().memory_budget / (heap_figures().total_bytes + kBytesBesideHeap), kFewest, kMost);
  const auto loss = [&](const Checkpoint& each) {
    const int64_t tick = each.moment.tick, distance = std::min(std::abs(shown_tick - tick), ticks() - tick);
    return static_cast<double>((&each)[1].moment.tick - (&each)[-1].moment.tick) / static_cast<double>(distance + 1);
  };
  while (all.size() > most) all.erase(std::ranges::min_element(all.begin() + 1, all.end() - 1, {}, loss));
}

// A checkpoint keeps the nursery's garbage, so it is worth waiting a little for a collection.
bool is_good_time(int64_t now) {
  constexpr size_t kLittleBytes = 4 << 20;
  constexpr int64_t kPatienceNanos = 300 * kNanosPerMilli;
  if (history().due_nanos <= history().last_nanos) history().due_nanos = now;
  const gc::Boundaries heap = heap_boundaries();
  return gc::bytes_between(heap.first_new, heap.top) < kLittleBytes || now - history().due_nanos > kPatienceNanos;
}

bool leave_checkpoint(const Occurrence& occurrence) {
  const int64_t start = measured_nanos();
  const int error = errno;
  std::shared_ptr<Replica> replica;
  if (!is_in_unrepeatable_code(occurrence.kind == Occurrence::Kind::native_return)) {
    if (call_journal.open() && clock_journal.open()) replica = Replica::of_this_process();
    if (replica == nullptr && history().checkpoints.empty())
      history().start = "a lack of memory or processes for checkpoints";
  }
  errno = error;
  if (is_replica()) return true;
  if (replica != nullptr) {
    mode = Mode::recording;
    drop_overwritten();
    add_checkpoint({std::move(replica), Moment::of(occurrence), call_journal.place(), clock_journal.place()}, ticks());
  }
  history().fork_budget.note_fork(start, history().last_nanos = measured_nanos());
  return false;
}

}  // namespace

void begin_history(std::string_view what) {
  constexpr uint64_t kShareOfMemory = 4;
  forget_history(what);
  const uint64_t spare = std::min(stats::available_machine_bytes().value_or(0), stats::group_memory().spare_bytes);
  history().memory_budget = spare / kShareOfMemory;
  history().fork_budget.begin(measured_nanos());
  barrier_passed.listen(forget_history);
}

void end_history() {
  forget_history({});
  call_journal.close();
  clock_journal.close();
  barrier_passed.listen(forget_history, false);
}

const std::string& start_of_history() { return history().start; }

uint64_t history_number() { return history().beginnings; }

bool leave_checkpoint_if_due(const Occurrence& occurrence) {
  const std::vector<Checkpoint>& all = history().checkpoints;
  if (!all.empty() && ticks() - all.back().moment.tick < kLeastTicksBetween) return false;
  const int64_t now = measured_nanos();
  const int64_t interval = now - history().last_nanos;
  if (!all.empty() && interval < kShortestInterval) return false;
  if (interval < kLongestInterval && !history().fork_budget.has_room(now, all.empty() && has_fresh_input)) {
    if (all.empty() && !std::exchange(history().is_late, true))
      history().start.insert(0, "a stretch that could not afford a checkpoint, after ");
    return false;
  }
  return (all.empty() || is_good_time(now)) && leave_checkpoint(occurrence);
}

bool leave_first_checkpoint(const Occurrence& occurrence) {
  return history().checkpoints.empty() && leave_checkpoint(occurrence);
}

void add_checkpoint(Checkpoint checkpoint, int64_t shown_tick) {
  std::vector<Checkpoint>& all = history().checkpoints;
  const auto later = std::ranges::upper_bound(all, checkpoint.moment.tick, {},
                                              [](const Checkpoint& each) { return each.moment.tick; });
  all.insert(later, std::move(checkpoint));
  thin(shown_tick);
}

std::optional<Checkpoint> checkpoint_before(int64_t tick) {
  drop_overwritten();
  const std::vector<Checkpoint>& all = history().checkpoints;
  if (all.empty()) return std::nullopt;
  const auto later = std::ranges::lower_bound(all, tick, {}, [](const Checkpoint& each) { return each.moment.tick; });
  return later == all.begin() ? all.front() : later[-1];
}

bool is_first_checkpoint(const Checkpoint& checkpoint) {
  return history().checkpoints.front().replica == checkpoint.replica;
}

}  // namespace peep::vm::debugger
