// Taking the running thread's innermost frame out of stale code: see interp/translate/blueprint.h.
//
// A frame is caught before it runs an instruction. A callee returns to one that has been overwritten. Any other way
// back into a frame, once Java code or another thread has run, leads through engine::run, which calls this.
#pragma once

namespace peep::vm {

// Leaves the thread's pc in other code, if the frame's is stale.
void leave_stale_code();

}  // namespace peep::vm
