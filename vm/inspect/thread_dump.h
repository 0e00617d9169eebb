#pragma once

#include <span>
#include <string>

namespace peep::vm {

struct Thread;

// Each thread's name, state, stack and monitors; of these, or of all. Neither allocates on the Java heap.
std::string format_threads(std::span<const Thread* const> threads);
std::string format_thread_dump();

}  // namespace peep::vm
