// A method is translated plainly at its first call. That code counts its entries and loops, and its call sites
// remember their receivers. Once it is hot it is translated again, with what it has learnt: small callees are
// inlined, instructions are linked ahead and fused. Running frames move over at their next loop header.
//
// All of this follows counts, never the clock, so it happens at the same point in every run.
#pragma once

#include <cstdint>

#include "interp/handlers/select.h"
#include "interp/instruction.h"

namespace peep::vm {

constexpr int32_t kWarmUpCount = 1000;

// The slow paths of a method's first entry and of the counting instruction.
Instruction* prepare_first_call(Instruction* pc);
Instruction* enter_optimized_code(Instruction* pc);

struct CallProfile {
  Method* target = nullptr;  // null if the call has never run, or needs no frame
  CallKind kind = CallKind::static_;
  uint32_t receiver_class = 0;  // of a monomorphic call
};
CallProfile profile_of_call(const Body& caller, unsigned bci);

bool has_loop_run(const Body& body, unsigned header_bci);

}  // namespace peep::vm
