// An access to a mapped file that the kernel cannot serve, as after the file is truncated, becomes an InternalError.
//
// A handler cannot be left half way, since only it knows where the thread is. So blank memory stands in for the
// mapping, the access completes, and the thread stops at its next call, before it could unmap anything.
#pragma once

#include <ucontext.h>

namespace peep::vm {

// For the SIGBUS handler, on the VM's thread. Returns false if the fault must end the process.
bool absorb_mapping_fault(const void* address, const ucontext_t& context);

}  // namespace peep::vm
