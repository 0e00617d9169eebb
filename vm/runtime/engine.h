// All that the runtime needs from the interpreter. interp/ defines these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/runtime/code/code.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

struct ClassVersion;
struct Method;

namespace engine {

// Raises VerifyError.
void verify(ClassVersion& version);

// The Method::call_cost of one that calls nothing, but for its first call. At 1, it does not matter whose that was.
inline int32_t leaf_call_cost = 0;

// Gives a method of a linked class its first translation now, if it has none, and not at its first call.
void translate_ahead(Method& method);

// The entry of every method until its first call.
Instruction* first_call_entry();

// The return address for a method called from an entry frame.
Instruction* entry_return_address();

// The same for a continuation's body, which ends the continuation.
Instruction* continuation_return_address();
// Where a native method's frame stands when nothing is left but to return, with zero if there is a result.
Instruction* native_return();

// Forgets every class id that call sites and type tests have cached, because ids are about to be reused.
void clear_caches();

// For optimised code: see Code::blueprint.
void make_stale(Code& code);
// A blueprint leaves out what it can read from the bodies in the code. This must come before any of them is freed.
void complete_blueprint(const Code& code);
// False only if no frame is in such code.
[[gnu::visibility("hidden")]] inline bool may_run_stale_code = false;
// For code that is not optimised. Its calls of these methods choose their handlers again.
void unquicken_calls(Code& code, std::span<const Method* const> methods);

// The registers that hold the objects which the body has locked by the time that it reaches `bci`, in the order of
// locking. They are worked out from the bytecode, so locking keeps no record. Leaves out a lock that the bytecode keeps
// in no local variable, which no compiler does.
std::vector<uint32_t> lock_registers(Body& body, uint16_t bci);

// The calls of the method since its first translation. Counting stops when it is optimised.
uint32_t calls_while_warming(const Method& method);

// Runs the current thread. Returns true when it is back in its innermost entry frame, with a result or a pending
// exception, and false when it has blocked or spent its allowance.
bool run();

}  // namespace engine
}  // namespace peep::vm
