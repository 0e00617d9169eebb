// Records what libc's calls on files, folders and streams return to the JDK's libraries. A replay gets the same, and
// makes no call.
#pragma once

namespace peep::vm::debugger {

void record_calls();

}  // namespace peep::vm::debugger
