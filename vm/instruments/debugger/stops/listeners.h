#pragma once

namespace peep::vm::debugger {

// Announces the occurrences that need no probe, but for the program's start, its failure and its end.
void listen_for_occurrences();

}  // namespace peep::vm::debugger
