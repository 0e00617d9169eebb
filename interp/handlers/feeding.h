// A value that one instruction writes to its register and the next reads back takes the processor several times as long
// as either instruction's own work. So each result also stays in a machine register, Carried::last_result, and an
// instruction that is known to want just that value is fed: it gets a handler that takes the value from there.
#pragma once

#include <optional>

#include "interp/instructions/layouts.h"

namespace peep::vm {

// Follows a run of finished instructions, none of them fused.
class Feeder {
 public:
  // The next instruction can be reached from elsewhere.
  void forget() { carried_.reset(); }
  // Returns its fed handler, or else its own. A charge has no input, and is told here which register is carried.
  Handler feed(Instruction& instruction, bool is_call);

 private:
  std::optional<uint32_t> carried_;  // the register of which the last result is a copy
};

}  // namespace peep::vm
