// Announces the memory that the JDK's native libraries take and give back.
#pragma once

#include <vector>

#include "vm/host/io/imports.h"

namespace peep::vm {

// Only the calls of the OS thread that asks for these are announced, and not those of foreign code, which has another's
// thread-local memory.
std::vector<Replacement> memory_hooks();

}  // namespace peep::vm
