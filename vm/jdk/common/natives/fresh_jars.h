// The JDK keeps its open jars in a hash table, by their times and on some JDKs by their inodes. A jar that the program
// has just written, as agents that attach do, would so make a seeded run differ. That table is therefore told numbers
// that count such files. Nothing else sees them.
#pragma once

#include "vm/runtime/objects/slot.h"

namespace peep::vm {

constexpr const char* kFileSystemCalls = "sun/nio/fs/UnixNativeDispatcher";

// A builtin for its stat0, whose second argument takes the result.
Slot stat_file(const Slot* arguments);

}  // namespace peep::vm
