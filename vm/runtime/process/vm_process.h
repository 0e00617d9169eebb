// Which process and OS thread the VM is.
#pragma once

#include <unistd.h>

namespace peep::vm {

inline pid_t vm_process_id = 0;
inline pid_t vm_thread_id = 0;

// At the start, and in a forked child that goes on as the VM.
inline void adopt_os_thread() {
  vm_process_id = getpid();
  vm_thread_id = gettid();
}

}  // namespace peep::vm
