// Waits that hold up the whole VM, because no other thread may run meanwhile. They give up on a peer that has stalled,
// once a signal has asked the process to end.
#pragma once

#include <poll.h>

#include <span>
#include <string_view>

namespace peep::vm {

struct Thread;

// While this is set, that thread's calls that would block for good hold the VM instead.
inline const Thread* thread_holding_vm = nullptr;

// Each returns false if it has given up.
bool hold_until_ready(std::span<pollfd> descriptors);
bool hold_for_room(int descriptor);

// For a descriptor that does not block. Returns false, with errno set, on failure.
bool write_holding_vm(int descriptor, std::string_view bytes);

}  // namespace peep::vm
