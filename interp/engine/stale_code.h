// Taking the running thread's innermost frame out of stale code: see interp/translate/blueprint.h.
//
// A frame goes on in one of three ways, and each is caught before it runs an instruction. engine::run looks at the code
// before it starts a handler, and so does the search for an exception's handler. A callee returns to an instruction
// that has been overwritten.
#pragma once

#include "vm/runtime/code/code.h"

namespace peep::vm {

// Each leaves the thread's pc in other code. The first does nothing unless the frame's code is stale.
void leave_stale_code();
void leave_stale_code_at_handler(const Code& code, const Code::Catch& handler);

}  // namespace peep::vm
