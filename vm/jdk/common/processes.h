// What the class library does with its own process and with its children.
#pragma once

#include <sys/types.h>

#include <span>
#include <string>

#include "vm/runtime/process/event.h"

namespace peep::vm {

// The running thread has started a child with this command line. A listener may collect, and may hold the VM up.
inline constinit Event<pid_t, std::span<const std::string>> subprocess_started;

// Whether the child is one of the JDK's programs that can attach to a VM, and has this one's pid as an argument.
bool may_attach_here(std::span<const std::string> command);

// Whether the running thread is in the JDK's attach client, and about to look for its target's socket.
bool is_looking_for_attach_target();

// For a forked child. The class library asks for its pid only once.
void renew_own_process_handle();

}  // namespace peep::vm
