#include "vm/instruments/explore/naming.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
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

std::string name_thread_object(Object* thread) { return '"' + string_text(thread->get(thread_name)) + '"'; }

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

std::string and_its_holder(const Thread& thread) {
  Object* owner = lock_owner(thread);
  return owner != nullptr ? ", which " + name_thread_object(owner) + " holds" : "";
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
      const std::string_view method = cls.pool().member(point.constant).name;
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

std::string describe_block(const Thread& thread) {
  using enum Thread::State;
  const std::string timeout = thread.has_deadline ? ", with a timeout" : "";
  switch (thread.state) {
    case entering_monitor:
      return "waits to lock " + name_object(awaited_lock(thread)) + and_its_holder(thread);
    case waiting: {
      Object* lock = awaited_lock(thread);
      if (lock->cls().is_thread) return "waits for " + name_thread_object(lock) + " to end" + timeout;
      return "waits to be notified on " + name_object(lock) + timeout;
    }
    case parked: {
      Object* blocker = thread.java_object()->get(park_blocker);
      return (blocker != nullptr ? "parks for " + name_object(blocker) + and_its_holder(thread) : "parks") + timeout;
    }
    case sleeping:
      return "sleeps";
    case awaiting_class:
      return fmt::format(R"(waits for the class {}, which "{}" is initialising)", thread.awaited_class->java_name(),
                         name_of(*thread.awaited_class->initializer));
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

std::string describe_monitors_held(const Thread& thread) {
  std::vector<Ref> held;
  for_each_monitor([&](const Monitor& monitor) {
    if (monitor.owner == &thread) held.push_back(monitor.object);
  });
  if (&thread == current_thread)
    held.insert(held.end(), pending_locks.objects, pending_locks.objects + pending_locks.count);
  std::string text;
  while (!held.empty()) {
    const Ref oldest = *std::ranges::min_element(held);
    text += (text.empty() ? " (holding " : " and ") + name_object(object_at(oldest));
    std::erase(held, oldest);
  }
  return text.empty() ? text : text + ")";
}

std::string name_runner(const Runner& runner) {
  return runner.last_name.empty() ? name_of(*runner.thread) : runner.last_name;
}

}  // namespace peep::vm::explore
