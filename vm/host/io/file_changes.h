// What the JDK's native libraries are about to do to files. Listeners join before any library is loaded.
#pragma once

#include <span>

#include "vm/host/io/imports.h"
#include "vm/runtime/process/event.h"

namespace peep::vm {

// It may be made, written, removed or given other attributes. If it is to be renamed, the second path is the new one.
inline constinit Event<const char*, const char*> file_changing;

std::span<const Replacement> file_change_hooks();

}  // namespace peep::vm
