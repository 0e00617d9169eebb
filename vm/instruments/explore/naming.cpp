#include "vm/instruments/explore/naming.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm::explore {
namespace {

// The JDK's classes go without their packages.
std::string name_class(Class& cls) {
  const std::string name = cls.source_name();
  return is_users(cls.element()) ? name : name.substr(name.rfind('.') + 1);
}

std::string name_field(const Field& field) { return fmt::format("{}.{}", name_class(*field.owner), field.name); }

std::string bare_thread_name(Object* thread) {
  std::string name = string_text(thread->get(thread_name));
  if (!name.empty() || !library::is_virtual_thread(thread)) return name;
  return fmt::format("VirtualThread[#{}]", thread->get(thread_id));
}

std::string name_thread_object(Object* thread) { return '"' + bare_thread_name(thread) + '"'; }

const Field* field_at_offset(Object* object, int64_t offset) {
  const bool is_static = (offset & kStaticOffsetFlag) != 0;
  for (const Class* cls = is_static ? &class_of_mirror(object) : &object->cls(); cls != nullptr; cls = cls->super) {
    for (const Field& field : cls->fields) {
      if (unsafe_offset_of(field) == offset) return &field;
    }
  }
  return nullptr;
}

// A ReentrantLock and its like stand for the synchronizer inside them.
bool stands_for(Object* candidate, Object* object) {
  if (candidate == nullptr || candidate == object) return candidate != nullptr;
  const Field* sync = is_users(candidate->cls()) ? nullptr : landmarks::synchronizer_field(candidate->cls());
  return sync != nullptr && candidate->get<Object*>(sync->offset) == object;
}

// "" if the value of a field is the object, "[2]" if it is an array that holds it, and otherwise nothing.
std::optional<std::string> path_within(Object* value, Object* object) {
  constexpr int32_t kMostElements = 1000;
  if (stands_for(value, object)) return "";
  if (value == nullptr || !value->cls().is_array() || value->cls().component->is_primitive()) return std::nullopt;
  for (int32_t i = 0; i < std::min(as_array(value)->length, kMostElements); ++i) {
    if (stands_for(as_array(value)->at(i), object)) return fmt::format("[{}]", i);
  }
  return std::nullopt;
}

std::string name_by_age(Object* object) {
  size_t older = 0;
  walk_heap(nullptr, [&](Object* other) { older += other < object && other->class_id == object->class_id ? 1 : 0; });
  return fmt::format("{}#{}", name_class(object->cls()), older + 1);
}

std::string name_by_static_field(Object* object) {
  std::string name;
  for_each_class([&](const Class& cls) {
    if (!is_users(cls) || cls.is_hidden) return;
    for (const Field& field : cls.fields) {
      if (!name.empty() || !field.is(acc::kStatic) || field.type() != Type::reference) continue;
      const auto path = path_within(object_at(*reinterpret_cast<Ref*>(field.static_address())), object);
      if (path) name = name_field(field) + *path;
    }
  });
  return name;
}

std::string name_by_instance_field(Object* object) {
  Object* holder = nullptr;
  std::string suffix;
  walk_heap(nullptr, [&](Object* other) {
    if (holder != nullptr || other->cls().is_hidden || !is_users(other->cls())) return;
    for (const Field& field : other->cls().fields) {
      if (field.is(acc::kStatic | acc::kSynthetic) || field.type() != Type::reference) continue;
      if (const auto path = path_within(other->get<Object*>(field.offset), object)) {
        holder = other;
        suffix = fmt::format(".{}{}", field.name, *path);
      }
    }
  });
  return holder != nullptr ? name_object(holder) + suffix : "";
}

std::string name_location(const Point& point, const Access& access) {
  if (point.target == Point::Target::static_field) return name_field(*point.field);
  if (access.object == nullptr) return "memory outside the heap";
  const std::string owner = name_object(access.object);
  const Field* field = point.field;
  int64_t index = access.index;
  if (point.target == Point::Target::unsafe && !access.object->cls().is_array()) {
    field = field_at_offset(access.object, access.index);
  } else if (point.target == Point::Target::unsafe) {
    const auto size = static_cast<int64_t>(size_of(access.object->cls().component->type));
    index = (index - static_cast<int64_t>(Array::data_offset(size))) / size;
  }
  if (field != nullptr) return field->is(acc::kStatic) ? name_field(*field) : name_field(*field) + " of " + owner;
  return point.has_index() ? fmt::format("element {} of {}", index, owner) : owner;
}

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

std::string describe_park(const Actor& actor) {
  Object* blocker = actor.java_object()->get(park_blocker);
  if (blocker == nullptr) return "parks";
  if (Object* joined = virtual_thread_joined_through(blocker))
    return "waits for " + name_thread_object(joined) + " to end";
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

std::string name_object(Object* object) {
  if (object == nullptr) return "null";
  if (&object->cls() == &*class_class) return "the class " + class_of_mirror(object).java_name();
  if (object->cls().is_thread && object->get(thread_name) != nullptr) {
    return "the thread " + name_thread_object(object);
  }
  std::string name = name_by_static_field(object);
  if (name.empty() && (object->cls().is_array() || !is_users(object->cls()))) name = name_by_instance_field(object);
  return name.empty() ? name_by_age(object) : name;
}

std::string describe_step(const Point& point) {
  using enum Point::Kind;
  const Access access = access_of(point, current_thread->stack.fp);
  const Class& cls = *frame_method(current_thread->stack.fp)->owner;
  switch (point.kind) {
    case lock:
    case unlock:
      return (point.kind == lock ? "locks " : "unlocks ") + name_object(access.object);
    case signal:
    case clock: {
      const std::string_view method = running_body().version.pool().member(point.constant).name;
      return fmt::format("calls {}", method.substr(0, method.find('0')));
    }
    case initializer:
      return "runs the initialiser of " + cls.java_name();
    case update:
      return "compares and sets " + name_location(point, access);
    default:
      return (point.kind == write ? "writes " : "reads ") + name_location(point, access);
  }
}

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
  return text.empty() ? text : text + ")";
}

std::string name_actor(const Actor& actor) {
  return actor.is_virtual ? bare_thread_name(actor.java_object()) : name_of(actor);
}

std::string name_runner(const Runner& runner) {
  return runner.last_name.empty() ? name_actor(*runner.thread->actor) : runner.last_name;
}

}  // namespace peep::vm::explore
