// Roles: a thread's Java object, and its group.
#pragma once

#include <string_view>

#include "vm/runtime/library/known.h"

namespace peep::vm {

class Handle;

#pragma GCC visibility push(hidden)
extern const KnownClass thread_class;

extern const KnownField<int64_t> thread_address;  // of its Thread, while it is alive
extern const KnownField<Object*> thread_name;
extern const KnownField<bool> thread_interrupted;

extern const KnownMethod<void(Object* thread)> thread_run;
extern const KnownMethod<void(Object* thread)> thread_exit;
extern const KnownMethod<void(Object* thread, Object* throwable)> dispatch_uncaught;

// For when the last thread that is no daemon has ended.
extern const KnownMethod<void()> run_shutdown_hooks;
#pragma GCC visibility pop

namespace library {

// A thread that is running already gets its object in two steps, because the constructor asks for the current thread.
// It joins the main group, which is made along with the first.
Object* allocate_running_thread();
void construct_running_thread(const Handle& java_thread, std::string_view name);

// A daemon in the system group, ready to be run by the VM.
Object* new_service_thread(std::string_view name);

// 0 for the default.
int64_t asked_stack_bytes(Object* java_thread);
bool is_daemon(Object* java_thread);

// In JVMTI's bits.
void set_status(Object* java_thread, int32_t status);

// One that is stopped before it starts will run nothing.
void stop_unstarted(Object* java_thread);
bool was_stopped_unstarted(Object* java_thread);

// Whether the JDK keeps it for its housekeeping.
bool is_service_thread(Object* java_thread);

// The running thread's stack has overflowed, so the library may fail to undo what it keeps for the frames that unwind.
void note_stack_overflow();

}  // namespace library

}  // namespace peep::vm
