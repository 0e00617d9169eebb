// Native libraries make blocking calls, which would stop every green thread. Peep points their imports of those libc
// functions at versions that park only the calling thread.
#pragma once

namespace peep::vm {

// Takes a dlopen handle.
void hook_jdk_library(void* library);

// Hooks every other library that has been loaded since foreign code first ran: by Java, as a dependency, or by another
// library. Cheap when there is no new one.
void hook_foreign_libraries();

// dlsym as foreign code has it, which finds the redirected version of a libc function.
void* foreign_dlsym(void* library, const char* name);

}  // namespace peep::vm
