// The instructions that the translator emits only for a profile.
#pragma once

#include <span>

#include "interp/instruction.h"

namespace peep::vm {

// Finds a starting frame's counts, and is always followed by a counting instruction. `x` is the plan, `c` its id and
// `a` its kind. It remembers its last caller.
struct EntryInstruction : WideInstruction {
  const Instruction* return_address;
  uint64_t caller_place;
  uint64_t* counts;
};

enum class Instrument : uint8_t {
  enter_stretch,
  enter_lumped,
  count_stretch,
  count_lumped,
  monitor_enter,
  monitor_exit,
  lock_probe
};

namespace select {
Handler instrument(Instrument instrument);
// As `fused`, for a run that starts with a counting instruction; otherwise null.
Handler fuse_after_count(std::span<const Handler> run);
}  // namespace select

}  // namespace peep::vm
