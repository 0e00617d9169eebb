// The heap walk of printHeapStats. It neither collects nor allocates on the Java heap, so garbage shows too.
#pragma once

#include "vm/runtime/objects/object.h"

namespace peep::vm {

struct HeapStatsRequest {
  Object* start = nullptr;  // with every younger object; null for the whole heap
  bool instances = false;
};

// To standard output.
void print_heap_stats(const HeapStatsRequest& request);

}  // namespace peep::vm
