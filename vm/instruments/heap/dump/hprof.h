#pragma once

#include <cstdint>

#include "vm/instruments/heap/dump/dump_file.h"

namespace peep::vm {

struct Actor;

struct DumpTotals {
  uint64_t objects = 0;
  uint64_t shortened_arrays = 0;  // a record holds at most 4 GiB
};

// Writes every object in the heap, dead or alive, with the classes, the roots and the stacks. It neither collects nor
// allocates on the Java heap. `out_of_memory`, if not null, is marked as the thread that ran out.
DumpTotals write_hprof(DumpFile& file, const Actor* out_of_memory);

}  // namespace peep::vm
