#include "interp/translate/survey.h"

#include <algorithm>

namespace peep::vm {
namespace {

bool constructs_superclass(const ClassVersion& from, const Bytecode& call) {
  const Class* super = from.owner.super;
  if (call.opcode != Opcode::invokespecial || super == nullptr) return false;
  const MemberRef callee = from.pool().member(call.operand);
  return callee.name == "<init>" && from.pool().class_name(callee.class_index) == super->name;
}

}  // namespace

Survey::Survey(const Body& body)
    : code(body.code_attribute()),
      decoded(code.bytecode.size()),
      starts_block(code.bytecode.size() + 1),
      locals(code.max_locals) {
  if (const FlowNotes* found = body.flow_notes()) notes = *found;
  starts_block[0] = 1;
  for (const ExceptionHandler& handler : code.handlers) {
    starts_block[handler.start] = starts_block[handler.end] = starts_block[handler.handler] = 1;
  }
  for (uint32_t bci = 0; bci < code.bytecode.size();) {
    const Bytecode& bytecode = decoded[bci] = decode(code.bytecode, bci);
    const Opcode opcode = bytecode.opcode;
    if (bytecode.has_target()) starts_block[bytecode.operand] = 1;
    if (bytecode.is_switch()) {
      for (const SwitchCase& one : switch_cases(code.bytecode, bci)) starts_block[one.target] = 1;
    }
    if (is_between(opcode, Opcode::iload, Opcode::aload)) {
      locals[bytecode.operand] = std::max(locals[bytecode.operand], Use::read);
    } else if (is_between(opcode, Opcode::istore, Opcode::astore) || opcode == Opcode::iinc) {
      locals[bytecode.operand] = Use::written;
    } else if (is_between(opcode, Opcode::invokevirtual, Opcode::invokedynamic)) {
      makes_calls = makes_calls || !constructs_superclass(body.version, bytecode);
    }
    has_subroutines |= opcode == Opcode::jsr;
    bci += bytecode.length;
    if (bytecode.has_target() || !bytecode.falls_through()) starts_block[bci] = 1;
  }
}

bool Survey::is_straight(const Body& body) {
  const CodeAttribute code = body.code_attribute();
  if (!code.handlers.empty() || (body.flow_notes() != nullptr && !body.flow_notes()->empty())) return false;
  for (uint32_t bci = 0; bci < code.bytecode.size();) {
    const Bytecode bytecode = decode(code.bytecode, bci);
    const auto is_backward = [&](uint32_t target) { return target <= bci; };
    if (bytecode.opcode == Opcode::jsr || (bytecode.has_target() && is_backward(bytecode.operand))) return false;
    if (bytecode.is_switch() && std::ranges::any_of(switch_cases(code.bytecode, bci), is_backward, &SwitchCase::target))
      return false;
    bci += bytecode.length;
  }
  return true;
}

}  // namespace peep::vm
