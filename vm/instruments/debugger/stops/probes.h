// A translation has probes only where they were needed when it was made, so other code runs as it does with no
// debugger. Code that lacks one that is needed now is made stale, and its frames move to code that has them all.
//
// A switch point of the explorer's would be passed twice in such a move, and a race is found where no frame can stop.
// So with either of those, all code has all probes.
#pragma once

#include <cstdint>

#include "vm/instruments/debugger/stops/needs.h"

namespace peep::vm::debugger {

// Comes after the explorer's start, so that no thread is switched out between a probe and its bytecode.
void add_probes();

// For when what is needed may have changed. No frame then gets past a bytecode that lacks a probe that it needs.
void revise_probes();

// Probes say nothing before this tick.
inline int64_t first_probed_tick = 0;
// For a scratch copy: nor do they after it, and new code gets none.
void silence_probes();

// The next bytecode that has a probe announces a failure.
void fail_at_next_probe();

}  // namespace peep::vm::debugger
