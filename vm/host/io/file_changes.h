// What the JDK's native libraries are about to do to files. Listeners join before any library is loaded.
#pragma once

#include <span>
#include <string_view>

#include "vm/host/io/imports.h"
#include "vm/runtime/process/event.h"

namespace peep::vm {

// The path of one that may be made, written or given other attributes. For a removal a zero follows, and for a rename a
// zero and the new path.
inline constinit Event<std::string_view> file_changing;

std::span<const Replacement> file_change_hooks();

}  // namespace peep::vm
