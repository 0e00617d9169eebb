#pragma once

#include "interp/verify/subject.h"

namespace peep::vm::verifier {

// The static constraints (JVMS 4.9.1) on the instruction at `subject.bci`: all that does not depend on how it is
// reached, and so applies to dead code too.
void check_operands(const Subject& subject, const Bytecode& instruction);

// How many words of the locals the instruction reads or writes, starting at its operand.
unsigned local_words(const Bytecode& instruction);

}  // namespace peep::vm::verifier
