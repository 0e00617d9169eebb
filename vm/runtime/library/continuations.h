// Roles: continuations and virtual threads. Only the first is asked of a JDK that has none.
#pragma once

#include <cstdint>

#include "vm/runtime/library/known.h"

namespace peep::vm {

struct Continuation;

namespace library {

// Whether this class of the boot loader's is the one from which all continuations descend.
bool is_continuation_class(const Class& cls);

// Null before its first run and after its end.
Continuation* continuation_of(Object* java_continuation);
void set_continuation(Object* java_continuation, Continuation* continuation);
void show_frames_kept(Object* java_continuation, bool are_kept);

// Whether a virtual thread can unmount while it holds a monitor, and does so to wait for one. Only then are the rest
// called. None of them allocates.
bool unmounts_with_locks();

// Just before it unmounts. The library's scheduler ends a wait that is interrupted or timed out.
void note_unmounting_to_enter(Object* virtual_thread);
void note_unmounting_to_wait(Object* virtual_thread, int64_t millis);
// From now on it waits only for the lock.
void note_notified(Object* virtual_thread);
// Has it mounted again soon, to try for the lock.
void unblock(Object* virtual_thread);

}  // namespace library

}  // namespace peep::vm
