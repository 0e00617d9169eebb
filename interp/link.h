// An instruction that names a constant pool entry starts out unlinked, and becomes its specialised form on first use.
//
// Until then the entry's index is in a call's tail, in `b` where a wide instruction has no register there, and
// otherwise in `c`.
#pragma once

#include "interp/instruction.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

// Resolves and initialises what the running thread's instruction needs, and returns the handler to run. While the
// class's initialiser is running, the instruction stays unlinked so that other threads stop at it; for those
// this returns null, having marked them as blocked.
Handler link_current_instruction(Instruction& instruction);

// Links it only if that needs no class loaded, no Java code run and no error raised.
void link_if_ready(Instruction& instruction, Opcode operation, const Body& body, uint16_t bci);

// What a virtual or interface call that has been resolved selects by.
Method& dispatched_method(ClassVersion& from, unsigned index);
void make_megamorphic(CallInstruction& call, Method& resolved);

// In an interface, invokespecial needs a receiver that implements it, which the verifier does not check.
bool needs_receiver_test(const ClassVersion& from, Opcode call, unsigned index);

}  // namespace peep::vm
