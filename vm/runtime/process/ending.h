// How the VM ends.
#pragma once

namespace peep::vm {

// A run that is cut short may have stopped anywhere, so its heap and its stacks cannot be looked at.
enum class Completeness { whole, cut_short };

struct Ending {
  Completeness completeness;
  bool is_recorded = true;  // cleared by whoever could not write what it was asked to, and has said why
};

// Lets the instruments write their last output. Returns false if one of them could not.
bool finish(Completeness completeness = Completeness::whole);

// Runtime.halt: finishes, and ends the process. No more Java code runs.
[[noreturn]] void halt(int status);

}  // namespace peep::vm
