#include "vm/jdk/common/threads/wait_graph.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {

const KnownClass synchronizer_class{"java/util/concurrent/locks/AbstractOwnableSynchronizer"};
const KnownField<Object*> synchronizer_owner{"java/util/concurrent/locks/AbstractOwnableSynchronizer",
                                             "exclusiveOwnerThread"};
const KnownField<Object*> park_blocker{"java/lang/Thread", "parkBlocker"};

Object* awaited_lock(const Thread& thread) {
  if (const Monitor* monitor = thread.actor->monitor) return object_at(monitor->object);
  return thread.state == Thread::State::parked ? thread.actor->java_object()->get(park_blocker) : nullptr;
}

Object* lock_owner(const Thread& thread) {
  if (const Monitor* monitor = thread.actor->monitor) {
    return monitor->owner != nullptr ? monitor->owner->java_object() : nullptr;
  }
  Object* lock = awaited_lock(thread);
  return lock != nullptr && is_instance(lock, *synchronizer_class) ? lock->get(synchronizer_owner) : nullptr;
}

Thread* blocker_of(const Thread& thread) {
  if (thread.state == Thread::State::awaiting_class) return thread.awaited_class->initializer;
  if (thread.state == Thread::State::entering_monitor) {
    const Actor* owner = thread.actor->monitor->owner;
    return owner != nullptr ? owner->carrier : nullptr;
  }
  Object* owner = thread.state == Thread::State::parked ? lock_owner(thread) : nullptr;
  return owner != nullptr ? thread_of(owner) : nullptr;
}

// Each thread waits for at most one other, so a walk has found a cycle when it meets its own trail.
std::vector<Cycle> find_cycles(const std::function<bool(const Thread&)>& counts) {
  std::vector<Thread*> starts = live_threads();
  std::ranges::sort(starts, {}, &Thread::serial);
  std::unordered_set<const Thread*> seen;
  std::vector<Cycle> cycles;
  for (const Thread* at : starts) {
    Cycle trail;
    for (; at != nullptr && counts(*at) && seen.insert(at).second; at = blocker_of(*at)) trail.push_back(at);
    trail.erase(trail.begin(), std::ranges::find(trail, at));
    if (!trail.empty()) cycles.push_back(std::move(trail));
  }
  return cycles;
}

}  // namespace peep::vm
