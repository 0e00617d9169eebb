// Which locks a frame has taken. The interpreter works it out from the bytecode, so locking keeps no record.
#pragma once

#include <cstdint>
#include <vector>

namespace peep::vm {

struct Method;

// The registers that hold the objects which the method has locked by the time that it reaches `bci`, in the order of
// locking. Leaves out a lock that the bytecode keeps in no local variable, which no compiler does.
std::vector<uint32_t> lock_registers(Method& method, uint16_t bci);

}  // namespace peep::vm
