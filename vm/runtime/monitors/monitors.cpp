#include "vm/runtime/monitors/monitors.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

PendingLocks pending_locks;

namespace {

using State = Thread::State;

std::unordered_map<Ref, Monitor> monitors;

std::vector<Monitor*> young_monitors;
Monitor* last_found = nullptr;
std::list<Actor*> spare_places;  // queue nodes, kept so that a hand-over allocates nothing

Monitor& monitor_of(Object* inflated) {
  const Ref object = gc::ref_of(inflated);
  if (last_found == nullptr || last_found->object != object) last_found = &monitors.find(object)->second;
  return *last_found;
}

using Queue = std::list<Actor*>;

void leave_queue(Actor& actor) {
  if (actor.queue != nullptr) spare_places.splice(spare_places.begin(), *actor.queue, actor.place_in_queue);
  actor.queue = nullptr;
}

void join_queue(Actor& actor, Queue& queue, Queue::iterator before) {
  assert(actor.queue == nullptr);
  if (spare_places.empty()) spare_places.emplace_back();
  actor.queue = &queue;
  actor.place_in_queue = spare_places.begin();
  *actor.place_in_queue = &actor;
  queue.splice(before, spare_places, actor.place_in_queue);
}

Actor& take_first(Queue& queue) {
  Actor& first = *queue.front();
  leave_queue(first);
  return first;
}

Queue& entry_queue_of(const Actor& actor) {
  return actor.awaits_unmounted ? actor.monitor->entering_unmounted : actor.monitor->entering;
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

void set_owner(Monitor& monitor, Actor& actor) {
  monitor.owner = &actor;
  ++actor.monitors_owned;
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
  set_owner(monitor, current_actor());
  object_at(object)->status |= Object::kHasMonitor;
  ++counters.monitors_allocated;
  PEEP_LOG(monitor, "thread {} inflates a {}", current_actor().serial, object_at(object)->cls().java_name());
  return monitor;
}

// Null unless the running thread owns the object's real monitor.
Monitor* owned_monitor(Object* object) {
  if (!is_inflated(object)) return nullptr;
  Monitor& monitor = monitor_of(object);
  return monitor.owner == &current_actor() ? &monitor : nullptr;
}

// The next in line is only woken, so a running thread may take the lock again first and use up its slice. But one
// that has lost that race before is handed the lock, or a thread that is always preempted inside would starve it.
//
// An unmounted thread may never get a carrier while the others wait. So it is never woken in place of one of them, and
// is only promised the lock: they hold back for a few rounds, which is enough if a carrier is free.
void release(Monitor& monitor) {
  assert(monitor.owner == &current_actor());
  --monitor.owner->monitors_owned;
  monitor.owner = nullptr;
  if (!monitor.entering_unmounted.empty()) {
    const Actor& next = take_first(monitor.entering_unmounted);
    constexpr size_t kRounds = 4, kHelpers = 2;  // the library's unblocker, and a carrier
    const size_t rivals = runnable_threads().size() + monitor.entering.size() + kHelpers;
    monitor.promised_turns = next.lost_race ? kRounds * rivals : 0;
    library::unblock(next.java_object());
  }
  if (!monitor.entering.empty()) {
    Actor& next = take_first(monitor.entering);
    if (next.lost_race && monitor.promised_turns == 0) set_owner(monitor, next);
    wake(*next.carrier);
  } else if (monitor.users == 0) {
    object_at(monitor.object)->status &= ~Object::kHasMonitor;
    last_found = nullptr;
    unlist_young(monitor);
    monitors.erase(Ref{monitor.object});
  }
}

bool can_unmount() {
  const std::vector<Mount>& mounts = current_thread->mounts;
  return !mounts.empty() && mounts.back().continuation->is_virtual && library::unmounts_with_locks() &&
         !is_native_memory_low && pin_of(mounts.back()) == Pin::none;
}

void start_using(Monitor& monitor, uint32_t depth, Unmounting unmounting) {
  Actor& actor = current_actor();
  actor.monitor = &monitor;
  actor.saved_depth = depth;
  actor.is_in_wait = actor.was_notified = actor.blocked_on_entry = actor.lost_race = false;
  actor.awaits_unmounted = unmounting == Unmounting::allowed && can_unmount();
  ++monitor.users;
}

// Takes the monitor that the running actor is using, or blocks or unmounts it.
bool acquire(Actor& actor) {
  Monitor& monitor = *actor.monitor;
  const bool is_promised_it = actor.awaits_unmounted && actor.lost_race;
  if (monitor.owner == nullptr && monitor.promised_turns != 0 && !is_promised_it) {
    --monitor.promised_turns;
    block(State::entering_monitor, kForever, continue_acquiring);
    wake(*current_thread);
    return false;
  }
  if (monitor.owner == nullptr) set_owner(monitor, actor);
  if (monitor.owner == &actor) {
    monitor.depth = actor.saved_depth;
    monitor.promised_turns = 0;
    --monitor.users;
    actor.monitor = nullptr;
    return true;
  }
  actor.lost_race = actor.blocked_on_entry;
  actor.blocked_on_entry = true;
  Queue& queue = entry_queue_of(actor);
  join_queue(actor, queue, actor.lost_race ? queue.begin() : queue.end());
  if (!actor.lost_race) {
    ++counters.contended_entries;
    events::lock_contended(object_at(monitor.object), *monitor.owner);
    PEEP_LOG(monitor, "thread {} waits for a {} held by thread {}", actor.serial,
             object_at(monitor.object)->cls().java_name(), monitor.owner->serial);
  }
  if (actor.awaits_unmounted) {
    library::note_unmounting_to_enter(actor.java_object());
    unmount_continuation();
  } else {
    if (!actor.lost_race && !actor.was_notified) ++current_thread->usage.times_blocked;  // or `notify` counted it
    block(State::entering_monitor, kForever, continue_acquiring);
  }
  return false;
}

// One whose timeout or interrupt came first may be on its way already.
void pass_notification(Actor& actor) {
  actor.was_notified = true;
  leave_queue(actor);
  if (actor.awaits_unmounted) {
    library::note_notified(actor.java_object());
  } else {
    ++actor.carrier->usage.times_blocked;
    if (actor.carrier->state != State::waiting) return;
    keep_blocked(*actor.carrier, State::entering_monitor);
  }
  join_queue(actor, entry_queue_of(actor), entry_queue_of(actor).end());
}

[[noreturn]] void raise_not_owner() { raise(errors::kIllegalMonitorState, "current thread is not owner"); }

}  // namespace

bool try_enter(Object* object, Unmounting unmounting) {
  const NoAllocation no_allocation;
  if (!is_inflated(object) && pending_locks.count == PendingLocks::kCapacity) inflate(pending_locks.objects[0]);
  if (!try_fast_enter(object)) {
    Monitor& monitor = monitor_of(object);
    if (monitor.owner != &current_actor()) {
      start_using(monitor, 0, unmounting);
      if (!acquire(current_actor())) return false;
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

  Actor& actor = current_actor();
  start_using(*monitor, monitor->depth, Unmounting::allowed);
  actor.is_in_wait = true;
  join_queue(actor, monitor->waiting, monitor->waiting.end());
  events::unlocking(object, monitor->depth);
  release(*monitor);
  if (actor.awaits_unmounted) {
    library::note_unmounting_to_wait(actor.java_object(), millis);
    return unmount_continuation();
  }
  block(State::waiting, millis == 0 ? kForever : deadline_after_millis(millis), continue_acquiring);
}

void continue_acquiring(Thread& thread) {
  Actor& actor = *thread.actor;
  leave_queue(actor);
  Object* object = object_at(actor.monitor->object);
  if (!acquire(actor) || !actor.is_in_wait) return;
  events::locked(object, actor.saved_depth);
  // A thread that was both notified and interrupted returns normally, so that the notification is not lost.
  if (!actor.was_notified && take_interrupt()) raise(errors::kInterrupted);
}

void notify(Object* object, bool all) {
  const NoAllocation no_allocation;
  Monitor* monitor = owned_monitor(object);
  if (monitor == nullptr && !is_pending(object)) raise_not_owner();
  while (monitor != nullptr && !monitor->waiting.empty()) {
    pass_notification(events::steering != nullptr ? events::steering->choose_waiter(monitor->waiting, all)
                                                  : *monitor->waiting.front());
    if (!all) break;
  }
}

bool holds_lock(Object* object, const Actor& actor) {
  return is_inflated(object) ? monitor_of(object).owner == &actor : &actor == &current_actor() && is_pending(object);
}

uint32_t locks_held(const Actor& actor) {
  uint32_t count = &actor == &current_actor() ? pending_locks.count : 0;
  if (actor.monitors_owned == 0) return count;
  for (const auto& [object, monitor] : monitors) count += monitor.owner == &actor ? monitor.depth : 0;
  return count;
}

void release_all_locks() {
  pending_locks.count = 0;
  for (auto entry = monitors.begin(); current_actor().monitors_owned != 0;) {
    Monitor& monitor = entry++->second;
    if (monitor.owner == &current_actor()) release(monitor);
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
