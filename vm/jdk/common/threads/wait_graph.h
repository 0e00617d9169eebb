// Who waits for whom: through monitors, java.util.concurrent's exclusive locks, and class initialisation.
#pragma once

#include <functional>
#include <vector>

#include "vm/runtime/library/known.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

extern const KnownClass synchronizer_class;
extern const KnownField<Object*> synchronizer_owner;
extern const KnownField<Object*> park_blocker;

// The object whose monitor the thread is entering or waiting on, or that it is parked for; or null.
Object* awaited_lock(const Thread& thread);
// The java.lang.Thread that holds that lock, or null.
Object* lock_owner(const Thread& thread);

// The thread that must act before this one can go on, or null. One in Object.wait needs a notification, which any
// thread can give.
Thread* blocker_of(const Thread& thread);

using Cycle = std::vector<const Thread*>;
// The cycles among the threads whose waits count.
std::vector<Cycle> find_cycles(const std::function<bool(const Thread&)>& counts);

}  // namespace peep::vm
