// A thread's object and its group. From JDK 19 on, most of these fields are in an object of their own, and a group no
// longer lists its threads.
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/root_table.h"

namespace peep::vm {
namespace {

constexpr std::string_view kThread = "java/lang/Thread";
const KnownField<int32_t> thread_status_bits{kThread, "threadStatus"};
const KnownField<int32_t> thread_priority{kThread, "priority"};
const KnownField<int64_t> thread_stack_size{kThread, "stackSize"};
const KnownField<int64_t> thread_number{kThread, "tid"};
const KnownField<bool> thread_is_daemon{kThread, "daemon"};
const KnownField<bool> thread_is_stillborn{kThread, "stillborn"};
const KnownField<Object*> thread_group{kThread, "group"};
const KnownField<Object*> thread_context_loader{kThread, "contextClassLoader"};
const KnownField<Object*> thread_blocker_lock{kThread, "blockerLock"};
const KnownConstructor<Object*, Object*> thread_constructor{kThread, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
const KnownMethod<int64_t()> next_thread_number{kThread, "nextThreadID", "()J"};

constexpr std::string_view kGroup = "java/lang/ThreadGroup";
const KnownConstructor<> system_group_constructor{kGroup, "()V"};
const KnownConstructor<Object*, Object*> group_constructor{kGroup, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
const KnownMethod<void(Object* group)> expect_in_group{kGroup, "addUnstarted", "()V"};
const KnownMethod<void(Object* group, Object* thread)> add_to_group{kGroup, "add", "(Ljava/lang/Thread;)V"};

const KnownStatic<Object*> system_loader_so_far{"java/lang/ClassLoader", "scl"};

const MethodPattern housekeeping_methods[] = {
    {kGroup, "*"}, {kThread, "start*"}, {kThread, "join*"}, {kThread, "next*"}, {kThread, "exit*"}};
const MethodPattern native_wait{"java/lang/Object", "wait", "(J)V"};

constexpr int32_t kNormalPriority = 5, kServicePriority = 9;

Ref* system_group = nullptr;
Ref* main_group = nullptr;

void make_service(const Handle& java_thread) {
  java_thread.set(thread_is_daemon, true);
  java_thread.set(thread_priority, kServicePriority);
}

}  // namespace

Object* library::allocate_running_thread() {
  if (main_group == nullptr) {
    const Handle system(construct(system_group_constructor));
    system_group = strong_roots().add(system);
    main_group = strong_roots().add(construct(group_constructor, system, Handle(new_string("main"))));
  }
  initialize(*thread_class);
  Object* java_thread = new_object(*thread_class);
  // The constructor copies the current thread's priority.
  java_thread->set(thread_priority, kNormalPriority);
  return java_thread;
}

void library::construct_running_thread(const Handle& java_thread, std::string_view name) {
  const Handle group(object_at(*main_group));
  call(thread_constructor, java_thread, group, new_string(name));
}

Object* library::new_service_thread(std::string_view name) {
  const Handle group(object_at(*system_group));
  const Handle java_name(new_string(name));
  const Handle java_thread(construct(thread_constructor, group, java_name));
  make_service(java_thread);
  call(add_to_group, group, java_thread);
  return java_thread;
}

// Thread's constructor would ask a security manager about the caller, and pass on its loader and thread-locals.
Object* release::new_isolated_service_thread(std::string_view name) {
  const Handle group(object_at(*system_group));
  const Handle java_thread(new_object(*thread_class));
  java_thread.set(thread_name, new_string(name));
  java_thread.set(thread_group, group.get());
  java_thread.set(thread_context_loader, system_loader_so_far.get());
  java_thread.set(thread_blocker_lock, new_object(*object_class));
  java_thread.set(thread_number, call(next_thread_number));
  make_service(java_thread);
  call(expect_in_group, group);
  call(add_to_group, group, java_thread);
  return java_thread;
}

int64_t library::asked_stack_bytes(Object* java_thread) { return java_thread->get(thread_stack_size); }

bool library::is_daemon(Object* java_thread) { return java_thread->get(thread_is_daemon); }

void library::set_status(Object* java_thread, int32_t status) { java_thread->set(thread_status_bits, status); }

int32_t release::thread_status(Object* java_thread) { return java_thread->get(thread_status_bits); }

bool release::is_thread_status(const Field& field) { return thread_status_bits.selects(field); }

void library::stop_unstarted(Object* java_thread) { java_thread->set(thread_is_stillborn, true); }

bool library::was_stopped_unstarted(Object* java_thread) { return java_thread->get(thread_is_stillborn); }

bool release::is_started_for_housekeeping(Object* java_thread) {
  return library::is_service_class(java_thread->cls()) ||
         (java_thread->get(thread_group) == object_at(*system_group) &&
          string_text(java_thread->get(thread_name)) == "process reaper");
}

bool release::keeps_house_for_threads(const Method& method) { return matches_any(housekeeping_methods, method); }

bool release::is_native_wait(std::string_view class_name, const NameAndType& method) {
  return native_wait.matches(class_name, method);
}

}  // namespace peep::vm
