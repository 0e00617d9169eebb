// The JDK's native libraries make blocking calls, which would stop every green thread. Peep points their imports of
// those libc functions at versions that park only the calling thread.
#pragma once

namespace peep::vm {

// Takes a dlopen handle. A library that is not the JDK's own gets only the hooks of foreign_waits.h.
void hook_blocking_calls(void* library);

}  // namespace peep::vm
