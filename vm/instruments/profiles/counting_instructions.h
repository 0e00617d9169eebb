// The bytecodes profile's instructions.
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

Handler entry_handler(bool is_lumped);
Handler counter_handler(bool is_lumped);
// As select::fused, for a run that starts with a counting instruction; otherwise null.
Handler fuse_after_counter(std::span<const Handler> run);

}  // namespace peep::vm
