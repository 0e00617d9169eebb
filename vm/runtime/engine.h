// All that the VM needs from the interpreter, which defines these.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/runtime/calls/code.h"
#include "vm/runtime/heap/slot.h"

namespace peep::vm {

struct Thread;

// What the running thread may do before the interpreter must come back to the VM.
struct Allowance {
  // Each runs out when it falls below zero.
  int64_t branches = 0;  // stale while the interpreter holds it in a register
  int32_t calls = 0;
  Slot* stack_limit = nullptr;
  ptrdiff_t notes_distance = 0;  // in bytes, from a frame to its place in Thread::frame_notes

  bool is_spent() const { return branches < 0 || calls < 0; }
};
extern Allowance allowance __attribute__((visibility("hidden")));

namespace engine {

// Raises VerifyError.
void verify(Class& cls);

// The entry of every method until its first call.
Instruction* first_call_entry();

// The return address for a method called from an entry frame.
Instruction* entry_return_address();

// Forgets every class id that call sites and type tests have cached, because ids are about to be reused.
void clear_caches();

// Runs the current thread. Returns true when it is back in its innermost entry frame, with a result or a pending
// exception, and false when it has blocked or spent its allowance.
bool run();

}  // namespace engine
}  // namespace peep::vm
