#include "vm/jdk/common/threads/wait_graph.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "vm/jdk/common/release.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {

const KnownClass synchronizer_class{"java/util/concurrent/locks/AbstractOwnableSynchronizer"};
const KnownField<Object*> synchronizer_owner{"java/util/concurrent/locks/AbstractOwnableSynchronizer",
                                             "exclusiveOwnerThread"};
const KnownField<Object*> park_blocker{"java/lang/Thread", "parkBlocker"};

Standing standing_of(const Actor& actor) {
  if (is_carrying(actor)) return {};
  if (actor.carrier != nullptr) return {actor.carrier->state, actor.carrier->has_deadline};
  const auto [stage, is_timed] = release->virtual_status_of(actor.java_object());
  switch (stage) {
    case VirtualStatus::Stage::parked:
      return {Thread::State::parked, is_timed};
    case VirtualStatus::Stage::blocked:
      return {Thread::State::entering_monitor};
    case VirtualStatus::Stage::waiting:
      return actor.was_notified ? Standing{Thread::State::entering_monitor}
                                : Standing{Thread::State::waiting, is_timed};
    default:
      return {};
  }
}

Object* awaited_lock(const Actor& actor) {
  if (actor.monitor != nullptr) return object_at(actor.monitor->object);
  if (standing_of(actor).state != Thread::State::parked) return nullptr;
  // JDK 21 has a virtual thread pass for its carrier while it sets a timer.
  return object_at(actor.carrier != nullptr ? actor.carrier->current_object : actor.object)->get(park_blocker);
}

Object* lock_owner(const Actor& actor) {
  if (const Monitor* monitor = actor.monitor)
    return monitor->owner != nullptr ? monitor->owner->java_object() : nullptr;
  Object* lock = awaited_lock(actor);
  if (lock == nullptr) return nullptr;
  static const Class* ownable = nullptr;
  if (ownable == nullptr) ownable = synchronizer_class.if_loaded();
  return ownable != nullptr && is_instance(lock, *ownable) ? lock->get(synchronizer_owner) : nullptr;
}

const Actor* blocker_of(const Actor& actor) {
  const Thread::State state = standing_of(actor).state;
  if (state == Thread::State::awaiting_class) {
    const Thread* initializer = actor.carrier->awaited_class->initializer;
    return initializer != nullptr ? initializer->actor : nullptr;
  }
  if (state == Thread::State::entering_monitor) return actor.monitor->owner;
  Object* owner = state == Thread::State::parked ? lock_owner(actor) : nullptr;
  return owner != nullptr ? actor_of(owner) : nullptr;
}

// Each thread waits for at most one other, so a walk has found a cycle when it meets its own trail.
std::vector<Cycle> find_cycles(const std::function<bool(const Actor&)>& counts) {
  std::vector<const Actor*> starts;
  for (const Thread* thread : live_threads()) starts.push_back(thread->actor);
  for (const Continuation* continuation : unmounted_continuations()) {
    if (continuation->is_virtual && blocker_of(*continuation) != nullptr) starts.push_back(continuation);
  }
  std::ranges::sort(starts, {}, &Actor::serial);
  std::unordered_set<const Actor*> seen;
  std::vector<Cycle> cycles;
  for (const Actor* at : starts) {
    Cycle trail;
    for (; at != nullptr && counts(*at) && seen.insert(at).second; at = blocker_of(*at)) trail.push_back(at);
    trail.erase(trail.begin(), std::ranges::find(trail, at));
    if (!trail.empty()) cycles.push_back(std::move(trail));
  }
  return cycles;
}

}  // namespace peep::vm
