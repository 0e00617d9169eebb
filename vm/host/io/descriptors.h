// libc's calls that open and close descriptors, for green threads. Opening a FIFO waits for its other end, and closing
// a socket with SO_LINGER waits for its peer.
#pragma once

#include <sys/types.h>

namespace peep::vm::green {

// Hears of each path that is about to be opened. It may return a descriptor to use in the file's place, or else -1.
inline int (*open_substitute)(const char* path) = nullptr;

int open(const char* path, int flags, mode_t mode);
int close(int descriptor);
int dup2(int source, int target);

}  // namespace peep::vm::green
