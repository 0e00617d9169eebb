#include "vm/jdk/common/thread_objects.h"

#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

constexpr std::string_view kThread = "java/lang/Thread";
const KnownField<Object*> thread_context_loader{kThread, "contextClassLoader"};
const KnownConstructor<Object*, Object*> thread_constructor{kThread, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};

constexpr std::string_view kGroup = "java/lang/ThreadGroup";
const KnownConstructor<> system_group_constructor{kGroup, "()V"};
const KnownConstructor<Object*, Object*> group_constructor{kGroup, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};

const KnownStatic<Object*> system_loader_so_far{"java/lang/ClassLoader", "scl"};

const ClassPattern service_thread_classes[] = {"jdk/internal/misc/InnocuousThread", "java/lang/ref/*"};

constexpr int32_t kNormalPriority = 5, kServicePriority = 9;

Ref* system_group = nullptr;
Ref* main_group = nullptr;

const ThreadFields& fields() { return release->facts.thread_fields; }

Object* join_system_group(const Handle& java_thread, const Handle& group) {
  Object* holder = release->holder_of(java_thread);
  holder->set(fields().group, group.get());
  holder->set(fields().is_daemon, true);
  holder->set(fields().priority, kServicePriority);
  release->add_to_group(group, java_thread);
  return java_thread;
}

}  // namespace

const KnownField<int64_t> thread_id{kThread, "tid"};
const KnownField<Object*> group_parent{kGroup, "parent"}, group_name{kGroup, "name"};

Object* first_thread_group() { return object_at(*system_group); }

bool is_thread_group(Object* object) { return is_instance(object, first_thread_group()->cls()); }

Object* group_of_thread(Object* java_thread) {
  if (release->is_virtual_thread(java_thread)) {
    Object* group = release->virtual_thread_group();
    return group != nullptr ? group : first_thread_group();
  }
  Object* holder = release->holder_of(java_thread);
  return holder != nullptr ? holder->get(fields().group) : nullptr;
}

Object* library::allocate_running_thread() {
  if (main_group == nullptr) {
    const Handle system(construct(system_group_constructor));
    system_group = strong_roots().add(system);
    main_group = strong_roots().add(construct(group_constructor, system, Handle(new_string("main"))));
  }
  initialize(*thread_class);
  Object* java_thread = new_object(*thread_class);
  // The constructor may copy the current thread's priority.
  if (Object* holder = release->holder_of(java_thread)) holder->set(fields().priority, kNormalPriority);
  return java_thread;
}

void library::construct_running_thread(const Handle& java_thread, std::string_view name) {
  const Handle group(object_at(*main_group));
  call(thread_constructor, java_thread, group, new_string(name));
}

Object* library::new_service_thread(std::string_view name) {
  const Handle group(object_at(*system_group));
  const Handle java_name(new_string(name));
  return join_system_group(Handle(construct(thread_constructor, group, java_name)), group);
}

// Thread's constructor would ask a security manager about the caller, and pass on its loader and thread-locals.
Object* new_isolated_service_thread(std::string_view name) {
  const Handle group(object_at(*system_group));
  const Handle java_thread(new_object(*thread_class));
  java_thread.set(thread_name, new_string(name));
  java_thread.set(thread_context_loader, system_loader_so_far.get());
  release->set_up_isolated_thread(java_thread, group);
  return join_system_group(java_thread, group);
}

Actor* actor_of(Object* java_thread) {
  return release->is_virtual_thread(java_thread) ? release->virtual_actor_of(java_thread) : thread_of(java_thread);
}

int64_t library::asked_stack_bytes(Object* java_thread) {
  return release->holder_of(java_thread)->get(fields().stack_size);
}

bool library::is_daemon(Object* java_thread) { return release->holder_of(java_thread)->get(fields().is_daemon); }

void library::set_status(Object* java_thread, int32_t status) {
  if (Object* holder = release->holder_of(java_thread)) holder->set(fields().status, status);
}

int32_t thread_status(Object* java_thread) {
  Object* holder = release->holder_of(java_thread);
  return holder != nullptr ? holder->get(fields().status) : 0;
}

int32_t thread_priority(Object* java_thread) {
  Object* holder = release->holder_of(java_thread);
  return holder != nullptr ? holder->get(fields().priority) : kNormalPriority;
}

bool is_thread_status(const Field& field) { return fields().status.selects(field); }

bool library::is_service_thread(Object* java_thread) {
  const Class& cls = java_thread->cls();
  return cls.loader->is_boot() && matches_any(service_thread_classes, cls) && !release->is_programs_timer(java_thread);
}

bool is_started_for_housekeeping(Object* java_thread) {
  return library::is_service_thread(java_thread) ||
         (release->holder_of(java_thread)->get(fields().group) == object_at(*system_group) &&
          string_text(java_thread->get(thread_name)) == "process reaper");
}

}  // namespace peep::vm
