// Native libraries make blocking calls, which would stop every green thread. Peep points their imports of those libc
// functions at versions that park only the calling thread.
#pragma once

#include <link.h>

#include <string_view>

#include "vm/runtime/process/event.h"

namespace peep::vm {

// Takes a dlopen handle.
void hook_jdk_library(void* library);
// One that makes blocking calls has its hooks. A listener may put its own in front of them.
inline constinit Event<const link_map&> jdk_library_hooked;
// What such a library calls in place of this function of libc's, or null.
void* jdk_hook_for(std::string_view symbol);

// Hooks every other library that has been loaded since foreign code first ran: by Java, as a dependency, or by another
// library. Cheap when there is no new one.
void hook_foreign_libraries();

// dlsym as foreign code has it, which finds the redirected version of a libc function.
void* foreign_dlsym(void* library, const char* name);

}  // namespace peep::vm
