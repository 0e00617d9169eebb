// Native code that is not the JDK's own. It believes that a Java thread is an OS thread, so it runs under an identity
// of the thread's own (vm/threads/stand_in.h), and the calls in which it would wait for another thread are redirected.
#pragma once

#include <functional>
#include <vector>

#include "vm/io/imports.h"

namespace peep::vm {

// Raises OutOfMemoryError if the thread cannot be given its stand-in or its stack. The code must not raise.
void run_foreign_code(const std::function<void()>& code);

// While it is not 0, as when a library holds a pointer into the heap, redirected calls block like their namesakes.
inline int switch_bans = 0;

// Whether a redirected call may let other Java threads run. A library's own OS threads never do.
bool may_park();

// foreign_locks.cpp and foreign_waits.cpp.
void add_lock_hooks(std::vector<Replacement>& hooks);
void add_wait_hooks(std::vector<Replacement>& hooks);

}  // namespace peep::vm
