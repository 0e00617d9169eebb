// The rare halves of instructions, which interp/engine/ defines. The interpreter's state is in the thread when these
// run. Those that return nothing leave an exception pending, or mend whatever stopped the instruction so that it can be
// tried again. The rest complete it, and return the next one.
#pragma once

#include "interp/instructions/layouts.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

// Resolves and initialises what the running thread's instruction needs, and returns the handler to run. While the
// class's initialiser is running, the instruction stays unquickened so that other threads stop at it; for those
// this returns null, having marked them as blocked. It also returns null if the code has become stale meanwhile.
Handler quicken_current_instruction(Instruction& instruction);

// For a method's first entry, and for a warm_up that has counted down.
Instruction* prepare_first_call(Instruction* pc);
Instruction* enter_optimized_code(Instruction* pc);

void throw_null_pointer(Instruction* pc);
void throw_division_by_zero(Instruction* pc);
void throw_bad_array_access(Array* array, int32_t index);
void throw_exception(Instruction* pc);
void rethrow_exception(Instruction* pc);

void check_array_store(Instruction* pc);
void check_cast(Instruction* pc);
void learn_type_test(Instruction* pc);
// Whether `actual` is a subtype, which the cache of type tests then knows.
bool test_and_cache(const Class& actual, const Class& wanted);

Instruction* allocate_object(Instruction* pc);
Instruction* allocate_array(Instruction* pc);
Instruction* allocate_multi_array(Instruction* pc);
Instruction* make_finalizable(Instruction* pc);

// Moves the thread to the next instruction, or blocks or unmounts it at this one.
void enter_monitor(Instruction* pc);
Instruction* exit_monitor(Instruction* pc);

void make_room_for_call(const CallInstruction& call, const Method& target);
// These three return where the call starts afresh.
Instruction* learn_receiver(Instruction* pc);
Instruction* learn_dispatch(Instruction* pc);
Instruction* sample_call(Instruction* pc);
// The frame is a linker's. Returns the entry of the method that it leads to.
Instruction* become_target_slowly(Instruction* pc);

}  // namespace peep::vm
