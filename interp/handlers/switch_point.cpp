#include "interp/handlers/switch_point.h"

#include "interp/handlers/dispatch.h"

namespace peep::vm {
namespace {

// Returns to engine::run, with the thread's state as it was saved.
Instruction leave_interpreter{[](Instruction* /*pc*/, Slot* /*fp*/, int64_t /*budget*/) {}, 0, 0, 0};

// A thread that is switched out stands just past the point, whose site still describes its frame.
Instruction* pass_point(Instruction* pc) {
  if (!explore::reach(as<PointInstruction>(pc).point)) return after<PointInstruction>(pc);
  current_thread->pc = after<PointInstruction>(pc);
  return &leave_interpreter;
}

}  // namespace

Handler select::switch_point() { return detour<pass_point>; }

}  // namespace peep::vm
