// When the heap is dumped: at the request `dump ABSOLUTE_PATH`, for -XX:+HeapDumpOnOutOfMemoryError, and at the wish
// of the program or of the JDK's tools.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace peep::vm {

struct Actor;

// The heading and the verdict are HotSpot's lines for before and after a dump, not yet escaped.
struct DumpOutcome {
  std::string verdict;
  std::string problem;  // empty if the file was written
};
std::string dump_heading(const std::string& path);
// Neither throws nor allocates on the Java heap. `out_of_memory` is as for write_hprof.
DumpOutcome dump_heap_to(const std::string& path, const Actor* out_of_memory = nullptr);

// For program_wants_heap_dump.
void dump_heap_for_program(const std::string& path, std::optional<std::string>& problem);

// For the thread that is about to raise an OutOfMemoryError with this message. Only the first error makes a dump.
// It reports on standard output in HotSpot's words, and neither throws nor allocates on the Java heap.
void dump_heap_on_out_of_memory(std::string_view message);

}  // namespace peep::vm
