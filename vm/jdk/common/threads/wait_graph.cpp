#include "vm/jdk/common/threads/wait_graph.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "vm/jdk/common/release.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/read_locks.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

// A thread needs all those that it waits for, so any cycle is a deadlock.
class CycleFinder {
 public:
  CycleFinder(const CountsWait& counts, ReadLocks read_locks) : counts_(counts), read_locks_(read_locks) {}

  // Depth first, among the threads that no earlier call has come to.
  Cycle from(const Actor& start) {
    Cycle trail;
    std::unordered_set<const Actor*> in_trail;
    std::vector<std::vector<const Actor*>> untried{{&start}};
    while (!untried.empty()) {
      if (untried.back().empty()) {
        untried.pop_back();
        if (trail.empty()) break;
        in_trail.erase(trail.back());
        trail.pop_back();
        continue;
      }
      const Actor* at = untried.back().back();
      untried.back().pop_back();
      if (in_trail.contains(at)) return {std::ranges::find(trail, at), trail.end()};
      if (at == nullptr || !counts_(*at) || !seen_.insert(at).second) continue;
      trail.push_back(at);
      in_trail.insert(at);
      untried.push_back(read_locks_ == ReadLocks::followed ? blockers_of(*at) : Cycle{blocker_of(*at)});
    }
    return {};
  }

 private:
  const CountsWait& counts_;
  ReadLocks read_locks_;
  std::unordered_set<const Actor*> seen_;
};

}  // namespace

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

bool awaits_read_write_lock(const Actor& actor) {
  return standing_of(actor).state == Thread::State::parked && is_read_write_lock(awaited_lock(actor));
}

std::vector<const Actor*> blockers_of(const Actor& actor) {
  if (const Actor* one = blocker_of(actor)) return {one};
  return awaits_read_write_lock(actor) ? rivals_at(awaited_lock(actor), actor) : std::vector<const Actor*>();
}

std::vector<Cycle> find_cycles(const CountsWait& counts, ReadLocks read_locks) {
  std::vector<const Actor*> starts;
  for (const Thread* thread : live_threads()) starts.push_back(thread->actor);
  for (const Continuation* continuation : unmounted_continuations()) {
    if (continuation->is_virtual && (blocker_of(*continuation) != nullptr || awaits_read_write_lock(*continuation))) {
      starts.push_back(continuation);
    }
  }
  std::ranges::sort(starts, {}, &Actor::serial);
  CycleFinder finder(counts, read_locks);
  std::vector<Cycle> cycles;
  for (const Actor* start : starts) {
    if (Cycle cycle = finder.from(*start); !cycle.empty()) cycles.push_back(std::move(cycle));
  }
  return cycles;
}

Cycle find_cycle_from(const Actor& start, const CountsWait& counts) {
  if (blocker_of(start) == nullptr && !awaits_read_write_lock(start)) return {};
  return CycleFinder(counts, ReadLocks::followed).from(start);
}

}  // namespace peep::vm
