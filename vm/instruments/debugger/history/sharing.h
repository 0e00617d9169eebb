// After a fork, each page that either process writes is copied first, and huge pages fall apart. The nursery is all
// written over soon, and what it held is of no use, so it is kept out of that.
#pragma once

#include <sys/types.h>

namespace peep::vm::debugger {

// Returns what `fork` does.
pid_t fork_sparing_nursery(pid_t (*fork)());

}  // namespace peep::vm::debugger
