#include "vm/instruments/suite/own_time.h"

#include <utility>

#include "stats/plumbing/split_mix.h"
#include "vm/instruments/suite/siblings.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/host.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm::suite {
namespace {

constexpr int64_t kUptimeAtFork = 10 * kNanosPerSecond;
// A static initialiser may spin until another thread or the clock has moved, so even what is aside ends its slice.
constexpr int32_t kLongestAside = 20'000'000;
constexpr int64_t kNanosOfLongestAside = 100 * kNanosPerMilli;
constexpr size_t kOwnBytesPerCollection = 16 << 20, kMostBytesAside = 256 << 20, kOldGrowthBeforeFull = 64 << 20;

const Thread* runner = nullptr;  // only in a fork
uint64_t first_tests_serial = UINT64_MAX;
bool is_runner_counted = false;
size_t runners_outermost_frame = kNoFrame;

bool is_tests_turn = false;  // one of its own threads has the slice
bool is_aside = true;
Steps own_slice{};  // what is left of it, while work is aside
size_t own_bytes = 0, bytes_aside = 0;

void review() {
  const bool is_runner = current_thread == runner;
  is_runner_outside = is_runner && runners_outermost_frame == kNoFrame;
  outermost_frame = is_runner ? runners_outermost_frame : kNoFrame;
  const bool is_own = (is_runner ? is_runner_counted && !is_runner_outside : is_tests_turn) &&
                      current_thread->stack.linkage_frames.empty();
  if (is_own && !is_aside) return;
  const Steps left = exchange_allowance(is_own ? own_slice : Steps{kLongestAside, kLongestAside});
  if (!is_aside) own_slice = left;
  is_aside = !is_own;
  hold_clock(is_aside);
}

// The usual sequence of lengths would be moved on by each slice that is aside.
void begin_own_slice() {
  constexpr int32_t kShortest = 28'000, kSpread = 4096;
  const auto length = static_cast<int32_t>(kShortest + stats::scramble(monotonic_nanos()) % kSpread);
  own_slice = {length, length};
  is_tests_turn = is_tests_thread(*current_thread);
  review();
}

void end_own_slice() {
  if (std::exchange(is_aside, true) && !was_slice_cut_short()) skip_time(kNanosOfLongestAside);
  hold_clock(true);
  // The scheduler looks only after so many slices, of which some are aside.
  wake_overdue_threads();
  const AllocationScope<true> as_in_the_scheduler;
  if (count_blocked(Thread::State::awaiting_descriptor) != 0) host::poll_descriptors();
}

void leave_if_unwound(const Code& /*code*/, const Code::Catch& /*handler*/) {
  if (outermost_frame != kNoFrame && current_thread->stack.top_index() < outermost_frame) leave_subject();
}

// The heap is locked, so it collects by itself only when it is at its maximum.
void collect_if_due(size_t bytes) {
  if (runner == nullptr) return;
  (is_aside ? bytes_aside : own_bytes) += bytes;
  if (own_bytes < kOwnBytesPerCollection && bytes_aside < kMostBytesAside) return;
  (is_aside ? bytes_aside : own_bytes) = 0;
  bytes_aside = 0;
  const HeapFigures heap = heap_figures();
  const size_t old_bytes = heap.total_bytes - heap.free_bytes - heap.young_bytes;
  const bool is_full_due = old_bytes > 2 * live_heap_bytes() + kOldGrowthBeforeFull;
  collect(is_full_due ? gc::Collection::full : gc::Collection::partial, gc_cause::kAllocation);
}

}  // namespace

void keep_own_time() {
  engine::leaf_call_cost = 1;
  hold_clock(true);
  events::slice_began.listen(begin_own_slice);
  events::slice_ended.listen(end_own_slice);
  events::linkage_changed.listen(review);
  events::caught.listen(leave_if_unwound);
  events::allocating.listen(collect_if_due);
  probe_subject();
}

void tidy_heap() {
  collect(gc::Collection::full);
  tune_heap({.lock_count = 1});
}

void begin_own_time() {
  runner = current_thread;
  first_tests_serial = next_actor_serial();
  skip_time(kUptimeAtFork - uptime_nanos());
  reseed(options().peep.seed.value());
  begin_own_slice();
}

void count_runner(bool is_counted) {
  is_runner_counted = is_counted;
  review();
}

bool is_tests_thread(const Thread& thread) { return thread.serial >= first_tests_serial && !is_jdk_service(thread); }

void enter_subject() {
  reveal_tests();
  runners_outermost_frame = current_thread->stack.top_index();
  review();
}

void leave_subject() {
  runners_outermost_frame = kNoFrame;
  review();
}

}  // namespace peep::vm::suite
