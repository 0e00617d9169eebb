#pragma once

#include <string>

namespace peep::vm {

// Every live thread's name, state and stack. Does not allocate on the Java heap.
std::string format_thread_dump();

}  // namespace peep::vm
