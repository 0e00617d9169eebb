// Native code that is not the JDK's own. It believes that a Java thread is an OS thread, so it runs under an identity
// of the thread's own (vm/host/waiting/stand_in.h), and the calls in which it would wait for another thread are
// redirected.
#pragma once

#include <functional>
#include <vector>

#include "vm/host/io/imports.h"

namespace peep::vm {

// Raises OutOfMemoryError if the thread cannot be given its stand-in or its stack. The code must not raise.
void run_foreign_code(const std::function<void()>& code);

// While it is not 0, as when a library holds a pointer into the heap, redirected calls block like their namesakes.
inline int switch_bans = 0;

// False on a library's own OS threads.
bool is_foreign_code_of_java_thread();
// Whether a redirected call may let other Java threads run.
bool may_park();

// Each has a file.
void add_identity_hooks(std::vector<Replacement>& hooks);
void add_lock_hooks(std::vector<Replacement>& hooks);
void add_wait_hooks(std::vector<Replacement>& hooks);

}  // namespace peep::vm
