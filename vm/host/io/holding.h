// Writes that hold up the whole VM, because no other thread may run meanwhile. They give up on a reader that has
// stalled, once a signal has asked the process to end.
#pragma once

#include <string_view>

namespace peep::vm {

// Returns false if it has given up.
bool hold_for_room(int descriptor);

// For a descriptor that does not block. Returns false, with errno set, on failure.
bool write_holding_vm(int descriptor, std::string_view bytes);

}  // namespace peep::vm
