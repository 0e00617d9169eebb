// A platform thread's Java object, and its group. vm/runtime/library/threads.h declares the rest.
#pragma once

#include <cstdint>
#include <string_view>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library/known.h"

namespace peep::vm {

struct Actor;

extern const KnownField<int64_t> thread_id;

// The platform or virtual thread. Null unless it is alive and has begun to run.
Actor* actor_of(Object* java_thread);

int32_t thread_priority(Object* java_thread);

// A thread's group, which is null once it has left that; and a group's parent, which is null for the first.
Object* group_of_thread(Object* java_thread);
Object* first_thread_group();
extern const KnownField<Object*> group_parent, group_name;
bool is_thread_group(Object* object);

// In JVMTI's bits.
int32_t thread_status(Object* java_thread);
bool is_thread_status(const Field& field);

// As library::new_service_thread, but it inherits nothing from the running thread, and no security manager is asked.
Object* new_isolated_service_thread(std::string_view name);

// Whether a thread that has yet to start is for the JDK's housekeeping. The one that waits for subprocesses counts too.
bool is_started_for_housekeeping(Object* java_thread);

}  // namespace peep::vm
