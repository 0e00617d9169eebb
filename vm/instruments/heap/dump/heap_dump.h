// When the heap is dumped: at the request `dump ABSOLUTE_PATH`, and for -XX:+HeapDumpOnOutOfMemoryError.
#pragma once

#include <string_view>

namespace peep::vm {

// For the thread that is about to raise an OutOfMemoryError with this message. Only the first error makes a dump.
// It reports on standard output in HotSpot's words, and neither throws nor allocates on the Java heap.
void dump_heap_on_out_of_memory(std::string_view message);

}  // namespace peep::vm
