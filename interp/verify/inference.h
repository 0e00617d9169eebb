#pragma once

#include "interp/verify/subject.h"

namespace peep::vm::verifier {

// JVMS 4.10.2: finds the types by data flow, for class files that have no stack maps and may have subroutines.
void infer_types(Subject& subject);

}  // namespace peep::vm::verifier
