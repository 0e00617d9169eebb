// Which of the JDK's native methods can be run again in a copy of the VM.
#pragma once

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Whether the method keeps to the process, or reaches out of it only by libc's calls on files, folders and streams.
// vm/instruments/debugger/history/recorded_calls.cpp has those.
bool is_repeatable_native(const Method& method);

// Whether it would show the copies themselves, as children of the VM.
bool lists_processes(const Method& method);

}  // namespace peep::vm
