#include "vm/instruments/explore/naming.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/jdk/common/release.h"
#include "vm/jdk/common/threads/read_locks.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm::explore {
namespace {

std::string and_its_holder(Object* java_thread) {
  return java_thread != nullptr ? ", which " + name_thread_object(java_thread) + " holds" : "";
}

std::string describe_entry(const Monitor& monitor) {
  return "waits to lock " + name_object(object_at(monitor.object)) +
         and_its_holder(monitor.owner != nullptr ? monitor.owner->java_object() : nullptr);
}

std::string describe_wait(const Monitor& monitor) {
  Object* lock = object_at(monitor.object);
  if (lock->cls().is_thread) return "waits for " + name_thread_object(lock) + " to end";
  return "waits to be notified on " + name_object(lock);
}

// Only the heap knows the threads that have yet to run.
Object* virtual_thread_joined_through(Object* blocker) {
  Object* joined = nullptr;
  if (release->loaded_virtual_thread_class() == nullptr) return nullptr;
  walk_heap(nullptr, [&](Object* other) {
    if (other->cls().is_thread && stands_for(landmarks::termination_latch_of(other), blocker)) joined = other;
  });
  return joined;
}

std::string describe_wait_among_readers(const Actor& actor, Object* lock) {
  const bool is_writer = waits_to_write(lock, actor);
  std::string text = fmt::format("parks for the {} lock of {}", is_writer ? "write" : "read", name_object(lock));
  const std::vector<const Actor*> rivals = rivals_at(lock, actor);
  if (rivals.empty()) return text;
  const std::string first = name_thread_object(rivals.front()->java_object());
  if (!is_writer) return text + ", behind " + first;
  return text + (rivals.size() == 1 ? fmt::format(", which {} holds for reading", first)
                                    : fmt::format(", which {} and {} more hold for reading", first, rivals.size() - 1));
}

std::string describe_park(const Actor& actor) {
  Object* blocker = actor.java_object()->get(park_blocker);
  if (blocker == nullptr) return "parks";
  if (Object* joined = virtual_thread_joined_through(blocker))
    return "waits for " + name_thread_object(joined) + " to end";
  if (is_read_write_lock(blocker) && blocker_of(actor) == nullptr) return describe_wait_among_readers(actor, blocker);
  const bool is_ownable = is_instance(blocker, *synchronizer_class);
  return "parks for " + name_object(blocker) + and_its_holder(is_ownable ? blocker->get(synchronizer_owner) : nullptr);
}

constexpr const char* kWithTimeout = ", with a timeout";

// The library keeps its state, and only after this is told, so its frames must say.
std::string describe_unmounted(const Actor& actor) {
  if (actor.monitor != nullptr) {
    return actor.queue == &actor.monitor->waiting ? describe_wait(*actor.monitor) : describe_entry(*actor.monitor);
  }
  const std::vector<Position> calls = calls_of(actor);
  const auto is_in = [&](bool (*is_method)(const Method&)) {
    return std::ranges::any_of(calls, [&](Position position) { return is_method(*position.method); });
  };
  if (is_in(landmarks::is_virtual_sleep)) return "sleeps";
  if (is_in(landmarks::is_virtual_yield)) return "yields";
  return describe_park(actor) + (is_in(landmarks::is_timed_virtual_park) ? kWithTimeout : "");
}

std::string describe_state(const Thread& thread) {
  using enum Thread::State;
  const std::string timeout = thread.has_deadline ? kWithTimeout : "";
  switch (thread.state) {
    case entering_monitor:
      return describe_entry(*thread.actor->monitor);
    case waiting:
      return describe_wait(*thread.actor->monitor) + timeout;
    case parked:
      return describe_park(*thread.actor) + timeout;
    case sleeping:
      return "sleeps";
    case awaiting_class:
      return fmt::format(R"(waits for the class {}, which "{}" is initialising)", thread.awaited_class->java_name(),
                         name_actor(*thread.awaited_class->initializer->actor));
    case awaiting_descriptor:
      return "waits for input or output";
    case awaiting_native_lock:
      return "waits for a lock in a native library";
    case runnable:
      return "can run";
    default:
      return "waits for the VM";
  }
}

}  // namespace

std::string describe_block(const Actor& actor) {
  if (actor.carrier == nullptr) return describe_unmounted(actor);
  const bool is_pinned = actor.is_virtual && actor.carrier->state != Thread::State::runnable;
  return describe_state(*actor.carrier) + (is_pinned ? ", pinned to its carrier" : "");
}

std::string describe_monitors_held(const Actor& actor) {
  std::vector<Ref> held;
  for_each_monitor([&](const Monitor& monitor) {
    if (monitor.owner == &actor) held.push_back(monitor.object);
  });
  if (&actor == &current_actor())
    held.insert(held.end(), pending_locks.objects, pending_locks.objects + pending_locks.count);
  std::string text;
  while (!held.empty()) {
    const Ref oldest = *std::ranges::min_element(held);
    text += (text.empty() ? " (holding " : " and ") + name_object(object_at(oldest));
    std::erase(held, oldest);
  }
  walk_heap(nullptr, [&](Object* object) {
    if (!is_read_write_lock(object) || !holds_read_lock(object, actor)) return;
    text += (text.empty() ? " (holding the read lock of " : " and the read lock of ") + name_object(object);
  });
  return text.empty() ? text : text + ")";
}

std::string name_runner(const Runner& runner) {
  return runner.last_name.empty() ? name_actor(*runner.thread->actor) : runner.last_name;
}

}  // namespace peep::vm::explore
