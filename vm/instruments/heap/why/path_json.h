#pragma once

#include <string>

#include "vm/instruments/heap/why/heap_graph.h"

namespace peep::vm {

// The members "root" and "steps" of a path in the answer to `why`. docs/leaks.md has the format.
std::string path_as_json(const HeapGraph& graph, uint32_t node);

}  // namespace peep::vm
