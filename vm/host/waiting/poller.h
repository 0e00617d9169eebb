// Waiting for file descriptors, on behalf of all green threads at once.
#pragma once

#include <poll.h>

#include <cstdint>
#include <functional>
#include <span>

#include "vm/runtime/host.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

// poll(2) for a green thread: blocks it until a descriptor is ready, the deadline passes or someone calls `wake`.
// The caller finds out which by polling again.
void await_descriptors(std::span<const pollfd> descriptors, int64_t deadline);

// From now on, calls `serve` between time slices whenever the descriptor is readable. It runs on no thread's
// behalf: it may look at the heap and the stacks and wake threads, but must not block, allocate or run Java code.
void watch_descriptor(int descriptor, std::function<void()> serve);

// For a forked child, which would otherwise share its parent's epoll set. Threads go on waiting; watchers are dropped.
void renew_poller();

}  // namespace peep::vm
