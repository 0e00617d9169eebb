// HotSpotDiagnosticMXBean.dumpHeap. Writing the file is an instrument's work.
#pragma once

#include <optional>
#include <string>

#include "vm/runtime/process/event.h"

namespace peep::vm {

// With the path. The listener says what went wrong, or gives an empty text.
inline constinit Event<const std::string&, std::optional<std::string>&> program_wants_heap_dump;

// Drops the garbage, for a dump of live objects alone.
void collect_for_heap_dump();

}  // namespace peep::vm
