// FastTrack (Flanagan and Freund, 2009), with a list in place of the vector of reads, so that each has its stack.
#include "vm/instruments/races/accesses.h"

#include <unordered_set>

#include "vm/instruments/races/finals.h"
#include "vm/instruments/races/reports.h"

namespace peep::vm::races {
namespace {

constexpr uint32_t kLeastRoom = 4;

bool has_conflicted = false;

bool is_known(const Access& access) { return running->knows(access.thread, access.time()); }

[[gnu::noinline]] void conflict(Access access, const Variable& variable, const Touch& touch) {
  has_conflicted = true;
  if (!access.is_atomic || !touch.mode.is_atomic) report_race(variable, access, touch);
  if (!touch.is_write) honour_finals(variable, access.time());
}

[[gnu::always_inline]] inline void check(Cell earlier, const Variable& variable, const Touch& touch) {
  if (earlier != 0 && !is_known(shadow().accesses[earlier])) conflict(shadow().accesses[earlier], variable, touch);
}

// Keeps each thread's last read, unless the running thread's is ordered after it.
Cell weed_reads(Cell reads) {
  Pool<Access>& accesses = shadow().accesses;
  std::vector<Cell> kept;
  std::unordered_set<ThreadId> threads;
  for (; reads != 0; reads = accesses[reads].other_read) {
    if (!is_known(accesses[reads]) && threads.insert(accesses[reads].thread).second) kept.push_back(reads);
  }
  for (auto read = kept.rbegin(); read != kept.rend(); ++read) {
    Access copy = accesses[*read];
    copy.other_read = reads;
    copy.room = kept.size() + kLeastRoom;
    reads = accesses.add(copy);
  }
  return reads;
}

Cell add_to_history(Cell history, const Variable& variable, const Touch& touch) {
  Pool<Access>& accesses = shadow().accesses;
  const Access& last = accesses[history];
  const bool is_as_strong = (last.is_write() || !touch.is_write) && (!last.is_atomic || touch.mode.is_atomic);
  if ((last.stamp | 1) == running_stamp && is_as_strong) return history;
  const Cell write = last.is_write() ? history : last.write;
  Cell reads = last.is_write() ? 0 : history;
  check(write, variable, touch);
  if (!touch.is_write && touch.mode.is_atomic) return history;

  Access now{2 * running->take_time(), running->id(), touch.site, touch.callers};
  if (touch.is_write) {
    for (; reads != 0; reads = accesses[reads].other_read) check(reads, variable, touch);
    now.stamp += 1;
    now.is_atomic = touch.mode.is_atomic;
    return accesses.add(now);
  }
  while (reads != 0 && is_known(accesses[reads])) reads = accesses[reads].other_read;
  if (reads != 0 && accesses[reads].room == 0) reads = weed_reads(reads);
  now.write = write;
  now.other_read = reads;
  now.room = reads != 0 ? accesses[reads].room - 1 : kLeastRoom;
  return accesses.add(now);
}

bool is_recorded(const Touch& touch, Concern concern) {
  const bool is_on_whole_word = touch.mode.is_narrow && touch.mode.is_update;
  return keeps_histories && concern.behalf == Behalf::program && concern.work == Stance::Work::program &&
         running->id() != 0 && !is_on_whole_word && (touch.is_write || !running->is_speculating());
}

Cell record(Cell cell, const Variable& variable, const Touch& touch) {
  if (!is_release(cell)) return add_to_history(cell, variable, touch);
  const Cell history = add_to_history(release_in(cell).history, variable, touch);
  return history == release_in(cell).history ? cell : cell_for(Release{release_in(cell).past, history});
}

Cell after_plain_touch(Cell cell, const Variable& variable, const Touch& touch, Concern concern) {
  if (!touch.is_write && is_release(cell)) running->read_relaxed(cell);
  if (is_recorded(touch, concern)) cell = record(cell, variable, touch);
  return touch.is_write && running->has_fenced() ? running->write_relaxed(cell) : cell;
}

template <class Change>
[[gnu::always_inline]] inline void make_transition(Cell& word, size_t byte, const Touch& touch, Change change) {
  Transition wanted = Transition::of(word, touch.site, touch.callers, touch.is_write, byte);
  Transition& known = wanted.place_in_table();
  if (known.is_like(wanted)) {
    word = known.to;
    return;
  }
  has_conflicted = false;
  change();
  wanted.to = word;
  if (!has_conflicted) known = wanted;
}

// The JDK's own weaker modes are taken to be strong enough, since it builds on more than the model promises.
Mode effective_mode(const Variable& variable, Mode mode, Behalf behalf) {
  const bool is_trusted = behalf == Behalf::lock_free ? mode.is_atomic || variable.type == Type::reference
                                                      : behalf == Behalf::library && mode.is_atomic;
  if (is_trusted) mode.is_atomic = mode.acquires = mode.releases = true;
  return mode;
}

}  // namespace

void access(Cell& word, const Variable& variable, const Touch& given, const Stance& stance) {
  Touch touch = given;
  touch.mode = effective_mode(variable, given.mode, stance.behalf);
  const bool is_ordered = touch.mode.is_atomic || stance.behalf >= Behalf::skipped;
  if (is_ordered && (!touch.is_write || touch.mode.is_update)) {
    change_variable(word, variable, [&](Cell cell) {
      touch.mode.acquires ? running->acquire_from(cell) : running->read_relaxed(cell);
      return cell;
    });
  }
  if (observer != nullptr) observer->before(variable, touch, stance.behalf);
  if (is_recorded(touch, {stance.work, stance.behalf})) {
    change_variable(word, variable, [&](Cell cell) { return record(cell, variable, touch); });
  }
  if (is_ordered && touch.is_write) {
    change_variable(word, variable, [&](Cell cell) {
      return touch.mode.releases ? running->release_into(cell) : running->write_relaxed(cell);
    });
    if (observer != nullptr && touch.mode.releases && touch.mode.acquires) running->precede_full_fences();
  }
}

void access_plainly(Cell& word, const Variable& variable, const Touch& touch) {
  make_transition(word, reinterpret_cast<uintptr_t>(variable.address) % kCellBytes, touch, [&] {
    const Concern concern = concern_at(touch.site, touch.callers);
    if (concern.behalf < Behalf::skipped || concern.work == Stance::Work::linkage) return;
    change_variable(word, variable, [&](Cell cell) { return after_plain_touch(cell, variable, touch, concern); });
  });
}

void access_stretch(const Variable& first, size_t count, const Touch& touch) {
  const Concern concern = concern_at(touch.site, touch.callers);
  if (!is_recorded(touch, concern)) return;
  change_stretch(first.address, count * size_of(first.type), [&](Cell cell, uintptr_t address) {
    const Variable element{first.object, reinterpret_cast<std::byte*>(address), first.type};
    make_transition(cell, 0, touch, [&] { cell = after_plain_touch(cell, element, touch, concern); });
    return cell;
  });
}

void synchronize(Cell& word, const Variable& variable, bool is_write) {
  if (!is_write) return running->acquire_from(cell_of_byte(word, reinterpret_cast<uintptr_t>(variable.address)));
  change_variable(word, variable, [](Cell cell) { return running->release_into(cell); });
  if (observer != nullptr) running->precede_full_fences();
}

void tidy(bool is_after_collection) {
  constexpr uint32_t kTouchesBetweenLooks = 4096;
  touches_until_tidy = kTouchesBetweenLooks;
  if (!sweep_if_due(is_after_collection)) return;
  transitions = {};
  forget_threads_cells();
}

}  // namespace peep::vm::races
