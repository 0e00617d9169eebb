// The JDK's native libraries make blocking calls, which would stop every green thread. Peep points their imports of
// those libc functions at versions that park only the calling thread.
#pragma once

namespace peep::vm {

// Takes a dlopen handle. Leaves alone any library but the JDK's own: other code may hold an OS lock or a raw heap
// pointer across such a call, or make it on an OS thread of its own.
void hook_blocking_calls(void* library);

}  // namespace peep::vm
