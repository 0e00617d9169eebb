// Running out of heap or stack. raise.h declares the functions that raise those two errors.
#pragma once

#include <utility>

#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {

// An OutOfMemoryError for anything but the Java heap. As in HotSpot, the flags that act on a full heap ignore it.
[[noreturn]] void raise_out_of_resource(std::string_view message);

inline constinit bool is_allocation_optional = false;

// For what the VM can do without. A full heap ends the action, with no error left pending and no throw counted.
// The action must not run Java code.
template <class Action>
void allocate_if_there_is_room(Action&& action) {
  const bool was_optional = std::exchange(is_allocation_optional, true);
  if (!attempt(action)) take_exception();
  is_allocation_optional = was_optional;
}

}  // namespace peep::vm
