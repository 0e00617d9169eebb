#pragma once

#include "stats/plumbing/json_writer.h"
#include "vm/instruments/heap/why/heap_graph.h"

namespace peep::vm {

// The members "root" and "steps" of a path in the answer to `why`. docs/leaks.md has the format.
void write_path_members(stats::JsonWriter& json, const HeapGraph& graph, uint32_t node);

}  // namespace peep::vm
