// A time slice is a number of backward branches and of calls, so where it ends depends on no clock. What the slices
// have allowed, less what is left, is also the count of both.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/runtime/objects/slot.h"

namespace peep::vm {

// What the running thread may do before the interpreter must come back to the VM.
struct Allowance {
  // Each runs out when it falls below zero.
  int64_t branches = 0;  // stale while the interpreter holds it in a register
  int32_t calls = 0;
  Slot* stack_limit = nullptr;
  ptrdiff_t notes_distance = 0;  // in bytes, from a frame to its notes: see Stack::notes_of

  bool is_spent() const { return branches < 0 || calls < 0; }
};
extern Allowance allowance __attribute__((visibility("hidden")));

// For the scheduler, once the thread is current.
void begin_slice();
// Ends the running thread's slice at the next opportunity.
void end_slice();
// Ends it after about so many more backward branches, if not before.
void shorten_slice(int64_t branches);
bool was_slice_cut_short();
uint64_t slices_begun();

// By all threads.
int64_t branches_taken();
int64_t calls_made();
// Whichever of the two is more, in this slice.
int64_t steps_in_slice();

struct Steps {
  int64_t branches;
  int32_t calls;
};
// Returns what is left of the slice, and allows these instead unless it has been cut short. Not beside a sampler.
Steps exchange_allowance(Steps steps);

// While there is an events::Sampler, the allowance is only a part of the slice at a time. When it is spent, this
// returns whether the slice has more, which is then in the allowance.
bool renew_allowance();
// A throw has spent the last call, and unlike a call will not be charged again.
void renew_allowance_after_throw();
// The slice is to end at its next call, whatever is left of it.
void end_slice_at_next_call();

}  // namespace peep::vm
