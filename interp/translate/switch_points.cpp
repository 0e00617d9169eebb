// Puts in the switch points of exploration. Nothing is inlined then, so each step is the translated method's own.
#include "interp/handlers/switch_point.h"
#include "interp/translate/translation.h"

namespace peep::vm {

void Translation::mark_entry_point() {
  if (const std::optional<explore::Point> point = explore::point_at_entry(method_)) {
    add_site_at({Opcode::nop, 0, 0}, Opcode::nop, false);
    code_.emit<PointInstruction>(select::switch_point()).point = *point;
  }
}

void Translation::mark_switch_point() {
  std::optional<explore::Point> point = explore::point_before(method_, step_->bci, step_->opcode, step_->operand);
  if (!point) return;
  if (point->operands != 0) point->object = in_register(point->operands - 1);
  if (point->has_index()) point->index = in_register(point->operands - 2);
  // An asynchronous exception must keep away from the two ends of a lock, and knows them by their sites.
  const bool is_at_lock = step_->opcode == Opcode::monitorenter || step_->opcode == Opcode::monitorexit;
  add_site(is_at_lock ? step_->opcode : Opcode::nop);
  code_.emit<PointInstruction>(select::switch_point()).point = *point;
}

}  // namespace peep::vm
