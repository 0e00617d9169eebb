// The bytecodes profile's instructions.
#pragma once

#include <span>

#include "interp/handlers/fusions.h"
#include "interp/instructions/declaration.h"

namespace peep::vm {

// Finds a starting frame's counts, and is always followed by a counting instruction. It remembers its last caller.
struct EntryInstruction : WideInstruction {
  const Instruction* return_address;
  uint64_t caller_place;
  uint64_t* counts;
};

const Extension& entry_instruction(bool is_lumped);
const Extension& counter_instruction(bool is_lumped);
// For a run that has a counting instruction in it; otherwise empty.
Fusion fuse_after_counter(std::span<const Handler> run);

}  // namespace peep::vm
