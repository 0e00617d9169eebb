// An instruction that names a constant pool entry starts out unquickened. On first use it resolves the entry, and
// rewrites itself as the instruction that does the work. instructions/list.h has its operands before and after.
#pragma once

#include "interp/instructions/layouts.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

// As quicken_current_instruction, in handlers/slow_paths.h.
Handler quicken(Instruction& instruction, Opcode operation, const Body& body, uint16_t bci);

// Quickens it only if that needs no class loaded, no Java code run and no error raised.
void quicken_if_ready(Instruction& instruction, Opcode operation, const Body& body, uint16_t bci);

// What a virtual or interface call that has been resolved selects by.
Method& dispatched_method(ClassVersion& from, unsigned index);
void make_megamorphic(CallInstruction& call, const Method& resolved);

// Whether the call is one that the library links: see LinkedCall.
bool has_adapter(const ClassVersion& from, Opcode call, unsigned index);
// In an interface, invokespecial needs a receiver that implements it, which the verifier does not check.
bool needs_receiver_test(const ClassVersion& from, Opcode call, unsigned index);

}  // namespace peep::vm
