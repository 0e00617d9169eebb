#include "interp/translate/operand_stack.h"

namespace peep::vm {

size_t OperandStack::entries_in(unsigned words, size_t depth) {
  size_t entries = 0;
  for (unsigned counted = 0; counted < words; ++entries) counted += is_wide(top(depth + entries).type) ? 2 : 1;
  return entries;
}

void OperandStack::shuffle(Opcode opcode) {
  if (opcode == Opcode::swap) return std::swap(top(0), top(1));
  if (opcode <= Opcode::pop2) return drop(entries_in(opcode == Opcode::pop ? 1 : 2, 0));
  // dup, dup_x1, dup_x2, dup2, dup2_x1, dup2_x2
  const int form = opcode - Opcode::dup;
  const size_t copied = entries_in(form / 3 + 1, 0);
  const size_t skipped = entries_in(form % 3, copied);
  for (size_t i = 0; i < copied; ++i) {
    const Value copy = top(copied - 1 - i);
    values.insert(values.end() - static_cast<ptrdiff_t>(copied + skipped), copy);
  }
}

uint32_t OperandStack::free_register(std::span<const Value> also_taken) {
  taken_.assign(register_count_ - first_temporary_ + 1, 0);
  for (const std::span<const Value> list : {std::span<const Value>(values), also_taken}) {
    for (const Value& value : list) {
      if (is_temporary(value)) taken_[value.reg - first_temporary_] = 1;
    }
  }
  const uint32_t reg = first_temporary_ + (std::ranges::find(taken_, 0) - taken_.begin());
  note_used(reg);
  return reg;
}

}  // namespace peep::vm
