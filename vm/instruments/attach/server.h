// The socket, and the requests that come in on it. They are taken between time slices.
#pragma once

#include <sys/types.h>

#include <string>

namespace peep::vm::attach {

// This user, and root.
bool may_attach_as(uid_t user);

std::string socket_path();

// Whether the file at that path is this VM's socket.
bool has_socket();
// Does nothing if it is. Returns what went wrong, or an empty text.
std::string open_socket();

// For code that holds the VM up: waits so long for a client, and serves it. Returns whether there was one.
bool serve_within(int millis);

}  // namespace peep::vm::attach
