// Which register has which local variable, in each translation.
#pragma once

#include <optional>

#include "interp/translate/operand_stack.h"
#include "vm/instruments/debugger/state/calls.h"

namespace peep::vm::debugger {

// Comes before the first translation.
void note_registers();

// For a call that has code. An inlined call's argument can be a constant. Nothing if the slot is never given a value.
std::optional<Value> place_of_local(const Call& call, uint16_t slot);

// Whether the frame's reference map has the register.
bool is_live_reference(const Call& call, uint32_t reg);
// Whether a value that the frame has loaded, and has yet to use, still lies in the register. So does the argument of
// an inlined call.
bool is_borrowed(const Call& call, uint32_t reg);

// The registers of the frame whose locals hold a reference that it will never read.
const std::vector<uint32_t>& dead_references_of(const Frame& frame, const Code& code);

}  // namespace peep::vm::debugger
