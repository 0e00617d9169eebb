// How much memory each area holds. Outside the heap these are the bytes that the VM asked malloc for.
#pragma once

#include <cstddef>

#include "stats/control/memory_command.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {

using stats::Area;

// The class file, and the VM's records of the class, its members, its statics and its linkage.
size_t metadata_bytes(const Class& cls);
// Every translation of the method that is still kept.
size_t code_bytes(const Body& body);
size_t code_bytes(const Class& cls);

// For metadata, code and stacks this visits every class or thread.
size_t area_bytes(Area area);

// The area of a position in the heap.
Area area_of(Ref position);

}  // namespace peep::vm
