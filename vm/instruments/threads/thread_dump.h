// Thread dumps: for SIGQUIT, for a deadlock, and for the request `threads`. Nothing here allocates on the Java heap.
#pragma once

#include <span>
#include <string>

#include "stats/plumbing/json_writer.h"

namespace peep::vm {

struct Method;
struct Thread;

// Each thread's name, state, stack and monitors, and whom it waits for; of these, or of all.
std::string format_threads(std::span<const Thread* const> threads);
// To standard output.
void print_thread_dump();

// {"id", "name"}, and {"class", "method", "file", "line", "native"}.
void write_thread(stats::JsonWriter& json, const Thread& thread);
void write_frame(stats::JsonWriter& json, const Method& method, unsigned bci);

}  // namespace peep::vm
