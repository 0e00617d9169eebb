#include "vm/runtime/monitors/monitors.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

PendingLocks pending_locks;

namespace {

using State = Thread::State;

std::unordered_map<Ref, Monitor> monitors;

std::vector<Monitor*> young_monitors;
Monitor* last_found = nullptr;
std::list<Thread*> spare_places;  // queue nodes, kept so that a hand-over allocates nothing

Monitor& monitor_of(Object* inflated) {
  const Ref object = gc::ref_of(inflated);
  if (last_found == nullptr || last_found->object != object) last_found = &monitors.find(object)->second;
  return *last_found;
}

std::list<Thread*>::iterator join_queue(std::list<Thread*>& queue, std::list<Thread*>::iterator before,
                                        Thread& thread) {
  if (spare_places.empty()) spare_places.emplace_back();
  const auto place = spare_places.begin();
  *place = &thread;
  queue.splice(before, spare_places, place);
  return place;
}

void leave_queue(std::list<Thread*>& queue, std::list<Thread*>::iterator place) {
  spare_places.splice(spare_places.begin(), queue, place);
}

bool is_inflated(Object* object) { return (object->status & Object::kHasMonitor) != 0; }

std::span<Ref> pending() { return {pending_locks.objects, pending_locks.count}; }

bool is_pending(Object* object) { return std::ranges::count(pending(), gc::ref_of(object)) != 0; }

void unlist_young(Monitor& monitor) {
  const size_t index = monitor.young_index;
  if (index == SIZE_MAX) return;
  (young_monitors[index] = young_monitors.back())->young_index = index;
  young_monitors.pop_back();
  monitor.young_index = SIZE_MAX;
}

void set_owner(Monitor& monitor, Thread& thread) {
  monitor.owner = &thread;
  ++thread.monitors_owned;
}

// Moves a lock that the running thread holds from the cache to a real monitor.
Monitor& inflate(Ref object) {
  assert(is_pending(object_at(object)) && !is_inflated(object_at(object)) && !monitors.contains(object));
  Monitor& monitor = monitors[object];
  monitor.key = monitor.object = object;
  monitor.young_index = young_monitors.size();
  young_monitors.push_back(&monitor);
  monitor.depth = pending().end() - std::remove(pending().begin(), pending().end(), object);
  pending_locks.count -= monitor.depth;
  set_owner(monitor, *current_thread);
  object_at(object)->status |= Object::kHasMonitor;
  ++counters.monitors_allocated;
  PEEP_LOG(monitor, "thread {} inflates a {}", current_thread->serial, object_at(object)->cls().java_name());
  return monitor;
}

// Null unless the running thread owns the object's real monitor.
Monitor* owned_monitor(Object* object) {
  if (!is_inflated(object)) return nullptr;
  Monitor& monitor = monitor_of(object);
  return monitor.owner == current_thread ? &monitor : nullptr;
}

// The next in line is only woken, so a running thread may take the lock again first and use up its slice. But one
// that has lost that race before is handed the lock, or a thread that is always preempted inside would starve it.
void release(Monitor& monitor) {
  assert(monitor.owner == current_thread);
  --monitor.owner->monitors_owned;
  monitor.owner = nullptr;
  if (!monitor.entering.empty()) {
    Thread& next = *monitor.entering.front();
    leave_queue(monitor.entering, monitor.entering.begin());
    if (next.lost_race) set_owner(monitor, next);
    wake(next);
  } else if (monitor.users == 0) {
    object_at(monitor.object)->status &= ~Object::kHasMonitor;
    last_found = nullptr;
    unlist_young(monitor);
    monitors.erase(Ref{monitor.object});
  }
}

void start_using(Monitor& monitor, uint32_t depth) {
  Thread& thread = *current_thread;
  thread.monitor = &monitor;
  thread.saved_depth = depth;
  thread.blocked_on_entry = thread.lost_race = false;
  ++monitor.users;
}

void continue_after_wait(Thread& thread);

// Takes the monitor that the thread is using, or blocks it to run `retry` later.
bool acquire(Thread& thread, Thread::Resumption retry) {
  Monitor& monitor = *thread.monitor;
  if (monitor.owner == nullptr) set_owner(monitor, thread);
  if (monitor.owner == &thread) {
    monitor.depth = thread.saved_depth;
    --monitor.users;
    thread.monitor = nullptr;
    return true;
  }
  thread.lost_race = std::exchange(thread.blocked_on_entry, true);
  if (thread.lost_race) {
    join_queue(monitor.entering, monitor.entering.begin(), thread);
  } else {
    join_queue(monitor.entering, monitor.entering.end(), thread);
    ++counters.contended_entries;
    if (retry != continue_after_wait || !thread.was_notified) ++thread.usage.times_blocked;  // or `notify` counted it
    events::lock_contended(object_at(monitor.object), *monitor.owner);
    PEEP_LOG(monitor, "thread {} waits for a {} held by thread {}", thread.serial,
             object_at(monitor.object)->cls().java_name(), monitor.owner->serial);
  }
  block(State::entering_monitor, kForever, retry);
  return false;
}

void continue_entering(Thread& thread) { acquire(thread, continue_entering); }

void leave_wait_set(Thread& thread) {
  if (std::exchange(thread.in_wait_set, false)) leave_queue(thread.monitor->waiting, thread.place_in_wait_set);
}

void continue_after_wait(Thread& thread) {
  leave_wait_set(thread);
  Object* object = object_at(thread.monitor->object);
  if (!acquire(thread, continue_after_wait)) return;
  events::locked(object, thread.saved_depth);
  // A thread that was both notified and interrupted returns normally, so that the notification is not lost.
  if (!thread.was_notified && take_interrupt()) raise(errors::kInterrupted);
}

[[noreturn]] void raise_not_owner() { raise(errors::kIllegalMonitorState, "current thread is not owner"); }

}  // namespace

bool try_enter(Object* object) {
  const NoAllocation no_allocation;
  if (!is_inflated(object) && pending_locks.count == PendingLocks::kCapacity) inflate(pending_locks.objects[0]);
  if (!try_fast_enter(object)) {
    Monitor& monitor = monitor_of(object);
    if (monitor.owner != current_thread) {
      start_using(monitor, 0);
      if (!acquire(*current_thread, continue_entering)) return false;
    }
    ++monitor.depth;
  }
  events::locked(object, 1);
  return true;
}

void monitor_enter(Object* object) {
  const Handle kept(object);
  while (!try_enter(kept)) give_way();
}

bool monitor_exit(Object* object) {
  const NoAllocation no_allocation;
  events::unlocking(object, 1);
  if (try_fast_exit(gc::ref_of(object))) return true;
  if (Monitor* monitor = owned_monitor(object)) {
    if (--monitor->depth == 0) release(*monitor);
    return true;
  }
  const std::span<Ref> locks = pending();
  const auto entry = std::ranges::find(locks, gc::ref_of(object));
  if (entry == locks.end()) return false;
  std::copy(entry + 1, locks.end(), entry);
  --pending_locks.count;
  return true;
}

void begin_wait(Object* object, int64_t millis) {
  const NoAllocation no_allocation;
  if (millis < 0) raise(errors::kIllegalArgument, "timeout value is negative");
  Monitor* monitor = owned_monitor(object);
  if (monitor == nullptr && !is_pending(object)) raise_not_owner();
  if (take_interrupt()) {
    ++current_thread->usage.times_waited;  // HotSpot counts this, though not an interrupted sleep
    raise(errors::kInterrupted);
  }
  if (monitor == nullptr) monitor = &inflate(gc::ref_of(object));

  Thread& thread = *current_thread;
  start_using(*monitor, monitor->depth);
  thread.place_in_wait_set = join_queue(monitor->waiting, monitor->waiting.end(), thread);
  thread.in_wait_set = true;
  thread.was_notified = false;
  events::unlocking(object, monitor->depth);
  release(*monitor);
  block(State::waiting, millis == 0 ? kForever : deadline_after_millis(millis), continue_after_wait);
}

void notify(Object* object, bool all) {
  const NoAllocation no_allocation;
  Monitor* monitor = owned_monitor(object);
  if (monitor == nullptr && !is_pending(object)) raise_not_owner();
  while (monitor != nullptr && !monitor->waiting.empty()) {
    Thread& thread = events::steering != nullptr ? events::steering->choose_waiter(monitor->waiting, all)
                                                 : *monitor->waiting.front();
    thread.was_notified = true;
    ++thread.usage.times_blocked;
    // One whose timeout or interrupt came first is already on its way.
    if (thread.state == State::waiting) {
      thread.in_wait_set = false;
      monitor->entering.splice(monitor->entering.end(), monitor->waiting, thread.place_in_wait_set);
      keep_blocked(thread, State::entering_monitor);
    }
    leave_wait_set(thread);
    if (!all) break;
  }
}

bool holds_lock(Object* object) { return owned_monitor(object) != nullptr || is_pending(object); }

void release_all_locks() {
  pending_locks.count = 0;
  for (auto entry = monitors.begin(); current_thread->monitors_owned != 0;) {
    Monitor& monitor = entry++->second;
    if (monitor.owner == current_thread) release(monitor);
  }
}

void inflate_pending_locks() {
  while (pending_locks.count != 0) inflate(pending_locks.objects[0]);
}

void for_each_monitor(const std::function<void(Monitor&)>& visit, gc::Collection kind) {
  if (kind == gc::Collection::partial) {
    for (Monitor* monitor : young_monitors) visit(*monitor);
  } else {
    for (auto& [object, monitor] : monitors) visit(monitor);
  }
}

void rehash_monitors(gc::Collection kind, Ref first_young) {
  std::vector<Monitor*> moved;
  const auto note_if_moved = [&](Monitor& monitor) {
    if (monitor.key != monitor.object) moved.push_back(&monitor);
  };
  for_each_monitor(note_if_moved, kind);
  // All come out before any goes back, since one may have moved to where another was.
  std::vector<decltype(monitors)::node_type> nodes(moved.size());
  std::ranges::transform(moved, nodes.begin(), [](const Monitor* monitor) { return monitors.extract(monitor->key); });
  for (auto& node : nodes) {
    node.key() = node.mapped().key = node.mapped().object;
    monitors.insert(std::move(node));
  }
  for (size_t i = young_monitors.size(); i-- > 0;) {
    if (young_monitors[i]->object < first_young) unlist_young(*young_monitors[i]);
  }
}

}  // namespace peep::vm
