// A JDWP server that can run backwards. docs/debugging.md has its design.
#pragma once

namespace peep::vm::debugger {

// Does nothing unless the options ask for a debugger, and otherwise may wait for one. It comes after the other
// instruments that add probes, and before the first translation. Throws std::runtime_error.
void start();

}  // namespace peep::vm::debugger
