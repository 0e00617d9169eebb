// The VM under `peep test`: see stats/suite/protocol.h.
//
// A test's counts must follow from the code that it runs alone. Each test is a fork of one state, and whatever else can
// differ, such as what has been loaded and how long the paths are, is linkage. This folder keeps that from reaching the
// test through the clock, the schedule, the collector or a hash.
#pragma once

#include "vm/runtime/process/event.h"

namespace peep::vm::suite {

// In a fork, which is about to carry its order out. A listener may collect.
inline constinit Event<> order_beginning;

// Takes over if the options ask for it. Comes after the profiles are chosen. Throws std::runtime_error.
void configure();

}  // namespace peep::vm::suite
