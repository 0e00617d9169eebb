#include <bit>

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/races/ordering.h"
#include "vm/runtime/events.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm::races {
namespace {

Time last_time = 0;

// Full fences have one order, which all threads agree on.
struct FullFences : Past {};

Cell with_past(Cell cell, const Past& past) {
  if (!is_release(cell)) return cell_for(Release{past, cell});
  const Release& old = release_in(cell);
  return old.past.surely_includes(past) ? cell : cell_for(Release{past.joined(old.past), old.history});
}

}  // namespace

ThreadClock::ThreadClock(ThreadId id) : id_(id) { begin_epoch(); }

void ThreadClock::begin_epoch() {
  time_ = ++last_time;
  has_accessed_ = false;
  if (running == this) become_running();
}

// Left alone, a short task would end within its slice, and the next would come after it by way of the pool's lock. So
// the others get a turn before the epoch is released: always at first, and then ever more rarely.
void ThreadClock::note_first_access() {
  constexpr uint64_t kAlwaysUpTo = 64;
  has_accessed_ = true;
  owes_turn_ = events::steering == nullptr && (++busy_epochs_ <= kAlwaysUpTo || std::has_single_bit(busy_epochs_));
  if (owes_turn_) end_slice();
}

// In their turn the others may have handed out the next task, whose thread is now behind this one in the queue.
void ThreadClock::give_way_again() {
  if (std::exchange(owes_turn_, false)) end_slice();
}

void ThreadClock::become_running() {
  running = this;
  running_stamp = 2 * time_ + 1;
}

void ThreadClock::acquire(const Past& past) {
  if (is_deaf_ || (past.thread != 0 && knows(past.thread, past.time))) return;
  VectorClock more = known_.joined(past.others);
  if (past.thread != 0) more = more.with(past.thread, past.time);
  has_news_ |= !more.is(known_);
  known_ = std::move(more);
}

const Past& ThreadClock::release() {
  if (!std::exchange(has_news_, false)) return released_;
  if (!released_.others.is(known_)) released_.others = known_;
  released_.thread = id_;
  released_.time = time_;
  released_cell_ = 0;
  begin_epoch();
  return released_;
}

Cell ThreadClock::release_into(Cell cell) {
  end_speculating();
  const Past& past = release();
  const bool is_replaced =
      is_release(cell) ? release_in(cell).history == 0 && past.surely_includes(release_in(cell).past) : cell == 0;
  if (!is_replaced) return with_past(cell, past);
  if (released_cell_ == 0) released_cell_ = cell_for(Release{past});
  return released_cell_;
}

void ThreadClock::fence(Mode mode) {
  Past& full_fences = lasting<FullFences>();
  if (mode.acquires) acquire(std::exchange(awaiting_fence_, {}));
  if (mode.acquires && mode.releases) {
    acquire(full_fences);
    full_fences = release();
  }
  if (mode.releases) before_fence_ = release();
}

void ThreadClock::precede_full_fences() {
  Past& full_fences = lasting<FullFences>();
  full_fences = release().joined(full_fences);
}

void ThreadClock::read_relaxed(Cell cell) {
  if (is_release(cell)) awaiting_fence_ = awaiting_fence_.joined(release_in(cell).past);
}

Cell ThreadClock::write_relaxed(Cell cell) { return before_fence_ ? with_past(cell, *before_fence_) : cell; }

// What was decided in the epoch so far must not be taken for true of the next.
void ThreadClock::begin_speculating() {
  is_speculating_ = true;
  begin_epoch();
}

void ThreadClock::end_speculating() {
  if (std::exchange(is_speculating_, false)) begin_epoch();
}

void ThreadClock::forget_all() {
  assert(id_ == 0 && "others take what they know of a thread to include its past");
  known_ = {};
  has_news_ = true;
}

}  // namespace peep::vm::races
