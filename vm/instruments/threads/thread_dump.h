// Thread dumps: for SIGQUIT, for a deadlock, and for the request `threads`. Nothing here allocates on the Java heap.
#pragma once

#include <span>
#include <string>

namespace peep::vm {

struct Actor;

// Each thread's name, state, stack and monitors, and whom it waits for; of these, or of all.
std::string format_threads(std::span<const Actor* const> threads);
// To standard output.
void print_thread_dump();

}  // namespace peep::vm
