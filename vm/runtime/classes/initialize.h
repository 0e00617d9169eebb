#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Verifies the class and its supertypes, once. Raises LinkageErrors.
void link(Class& cls);

void run_initializer(Class& cls);

// If another thread is initialising the class, marks this one as blocked (see scheduler.h) and returns true.
bool block_for_initializer(Class& cls);

// JVMS 5.5. Returns at once to the thread that is running the initialiser; any other waits for it.
inline void initialize(Class& cls) {
  if (cls.state != Class::State::initialized) run_initializer(cls);
}

}  // namespace peep::vm
