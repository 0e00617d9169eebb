// The heap walk of printHeapStats. It neither collects nor allocates on the Java heap, so garbage shows too.
#pragma once

#include "vm/runtime/objects/object.h"

namespace peep::vm {

struct HeapStatsRequest {
  enum class Order : uint8_t { as_loaded, bytes, count, name };

  Object* start = nullptr;  // with every younger object; null for the whole heap
  bool instances = false;
  Order order = Order::as_loaded;
  size_t most_classes = SIZE_MAX;
};

// To standard output.
void print_heap_stats(const HeapStatsRequest& request);

}  // namespace peep::vm
