// libc's calls that open and close descriptors, for green threads. Opening a FIFO waits for its other end, and closing
// a socket with SO_LINGER waits for its peer.
#pragma once

#include <sys/types.h>

namespace peep::vm::green {

int open(const char* path, int flags, mode_t mode);
int close(int descriptor);
int dup2(int source, int target);

}  // namespace peep::vm::green
