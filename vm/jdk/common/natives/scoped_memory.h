// jdk.internal.misc.ScopedMemoryAccess, which guards memory that several threads share.
#pragma once

#include <string_view>

namespace peep::vm {

constexpr std::string_view kScopedMemoryAccess = "jdk/internal/misc/ScopedMemoryAccess";

// For a scope that is marked as closing, so that no new access can begin. Those under way get to finish.
void await_scoped_accesses();
// The same, for a JDK that asks whether the scope could be closed.
bool close_scope();

}  // namespace peep::vm
