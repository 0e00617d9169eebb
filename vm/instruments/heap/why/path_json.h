#pragma once

#include "stats/plumbing/json_writer.h"
#include "vm/instruments/heap/graph/heap_graph.h"

namespace peep::vm {

// "strong", "soft", "weak", "final" or "phantom".
const char* strength_name(size_t strength);

// The members "root" and "steps" of a path in the answer to `why`. docs/leaks.md has the format.
void write_path_members(stats::JsonWriter& json, const HeapGraph& graph, uint32_t node);

}  // namespace peep::vm
