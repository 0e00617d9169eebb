#pragma once

#include "interp/verify/subject.h"

namespace peep::vm::verifier {

// JVMS 4.10.1: one pass over the method, which must agree with its StackMapTable wherever control joins.
void check_types(Subject& subject);

}  // namespace peep::vm::verifier
