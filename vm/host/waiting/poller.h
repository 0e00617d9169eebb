// The scheduler's view of file descriptors. await_descriptors and watch_descriptor feed it.
#pragma once

#include <cstdint>

namespace peep::vm {

// Sleeps until a descriptor is ready or the time (kForever for none) has passed.
void sleep_on_descriptors(int64_t nanos);

// Wakes the threads, and serves the watchers, whose descriptors are ready now.
void poll_descriptors();

// For a forked child, which would otherwise share its parent's epoll set. Threads go on waiting; watchers are dropped.
void renew_poller();

}  // namespace peep::vm
