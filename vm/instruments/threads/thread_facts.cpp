#include "vm/instruments/threads/thread_facts.h"

#include <algorithm>
#include <span>

#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/read_locks.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"

namespace peep::vm {
namespace {

StateName name_standing(Standing standing) {
  const std::string_view waiting = standing.has_deadline ? "TIMED_WAITING" : "WAITING";
  switch (standing.state) {
    case Thread::State::entering_monitor:
      return {"BLOCKED", "on object monitor"};
    case Thread::State::waiting:
      return {waiting, "on object monitor"};
    case Thread::State::sleeping:
      return {"TIMED_WAITING", "sleeping"};
    case Thread::State::parked:
      return {waiting, "parking"};
    case Thread::State::awaiting_class:
      return {"RUNNABLE", "waiting for a class to be initialised"};
    case Thread::State::awaiting_descriptor:
      return {"RUNNABLE", "waiting for I/O"};
    case Thread::State::awaiting_native_lock:
      return {"RUNNABLE", "waiting for a library's lock"};
    case Thread::State::awaiting_signal:
      return {"RUNNABLE", "waiting for a signal"};
    case Thread::State::awaiting_vm:
      return {"RUNNABLE", "waiting in the VM"};
    default:
      return {"RUNNABLE", ""};
  }
}

}  // namespace

StateName name_state(const Actor& thread) {
  // As its getState has it.
  if (is_carrying(thread)) return {name_state(*thread.carrier->actor).state, "carrying a virtual thread"};
  const Standing standing = standing_of(thread);
  if (thread.carrier != nullptr || standing.state != Thread::State::runnable) return name_standing(standing);
  return {"RUNNABLE", is_yet_to_run(thread) ? "not yet run" : "waiting for a carrier"};
}

std::vector<Position> calls_in_dump(const Actor& thread) {
  return is_yet_to_run(thread) ? std::vector<Position>() : calls_of(thread);
}

Pin pin_in_dump(const Actor& thread) {
  if (!thread.is_virtual || thread.carrier == nullptr) return Pin::none;
  const Pin pin = pin_of(*std::ranges::find(thread.carrier->mounts, &thread, &Mount::continuation));
  if (pin != Pin::none || thread.carrier->state == Thread::State::runnable) return pin;
  // It has blocked its carrier all the same: for a monitor that it does not hold, or within the VM or a native method.
  return thread.monitor != nullptr && !library::unmounts_with_locks() ? Pin::lock : Pin::native_frame;
}

Holdings find_holdings(bool with_synchronizers) {
  using enum Claim::Kind;
  Holdings held;
  for_each_monitor([&](const Monitor& real) { held[real.owner].push_back({monitor, object_at(real.object)}); });
  const std::span pending(pending_locks.objects, pending_locks.count);
  for (auto lock = pending.begin(); lock != pending.end(); ++lock) {
    if (std::find(pending.begin(), lock, *lock) == lock) held[&current_actor()].push_back({monitor, object_at(*lock)});
  }
  for_each_class([&](const Class& cls) {
    if (cls.state == Class::State::initializing)
      held[cls.initializer->actor].push_back({initialization, nullptr, &cls});
  });
  const Class* ownable = synchronizer_class.if_loaded();
  if (!with_synchronizers || ownable == nullptr) return held;
  long_walk("finding locks", whole_heap(), [&](Object* object) {
    Object* owner = is_instance(object, *ownable) ? object->get(synchronizer_owner) : nullptr;
    if (owner != nullptr) held[actor_of(owner)].push_back({synchronizer, object});
    if (!is_read_write_lock(object)) return;
    for (const Actor* reader : readers_of(object)) held[reader].push_back({read_lock, object});
  });
  return held;
}

Claim awaited_by(const Actor& thread) {
  using enum Claim::Kind;
  const Thread::State state = standing_of(thread).state;
  if (state == Thread::State::awaiting_class) return {initialization, nullptr, thread.carrier->awaited_class};
  if (state == Thread::State::parked) return {synchronizer, awaited_lock(thread)};
  return {state == Thread::State::waiting ? notification : monitor, awaited_lock(thread)};
}

Holder holder_awaited_by(const Actor& waiter) {
  if (const Actor* alive = blocker_of(waiter)) return {alive};
  if (const std::vector<const Actor*> rivals = blockers_of(waiter); !rivals.empty()) {
    return {.thread = rivals.front(), .is_ahead = !waits_to_write(awaited_lock(waiter), waiter)};
  }
  return {nullptr, standing_of(waiter).state == Thread::State::parked ? lock_owner(waiter) : nullptr};
}

}  // namespace peep::vm
