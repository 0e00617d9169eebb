#include "interp/translate/operand_stack.h"

namespace peep::vm {

OperandStack::OperandStack(uint32_t local_count, size_t words)
    : uses_(words * 64),
      references_(words),
      first_temporary_(local_count),
      register_count_(local_count),
      maybe_free_(local_count) {
  values_.reserve(16);
}

void OperandStack::assign(std::span<const Value> values) {
  drop(size());
  for (const Value& value : values) push(value);
}

size_t OperandStack::entries_in(unsigned words, size_t depth) const {
  size_t entries = 0;
  for (unsigned counted = 0; counted < words; ++entries) counted += is_wide(top(depth + entries).type) ? 2 : 1;
  return entries;
}

void OperandStack::shuffle(Opcode opcode) {
  if (opcode == Opcode::swap) return std::swap(values_[size() - 1], values_[size() - 2]);
  if (opcode <= Opcode::pop2) return drop(entries_in(opcode == Opcode::pop ? 1 : 2, 0));
  // dup, dup_x1, dup_x2, dup2, dup2_x1, dup2_x2
  const int form = opcode - Opcode::dup;
  const auto copied = static_cast<ptrdiff_t>(entries_in(form / 3 + 1, 0));
  const auto skipped = static_cast<ptrdiff_t>(entries_in(form % 3, copied));
  for (ptrdiff_t i = 0; i < copied; ++i) push(top(copied - 1));
  std::rotate(values_.end() - 2 * copied - skipped, values_.end() - copied, values_.end());
}

void OperandStack::relocate(size_t depth, uint32_t reg) {
  Value& value = values_[size() - 1 - depth];
  count_out(value);
  value.reg = reg;
  count_in(value);
}

void OperandStack::relocate_all(uint32_t from, uint32_t reg) {
  for (size_t depth = 0; uses_[from] != 0; ++depth) {
    if (top(depth).reg == from) relocate(depth, reg);
  }
}

uint32_t OperandStack::free_register(std::span<const Value> also_taken) {
  while (uses_[maybe_free_] != 0) ++maybe_free_;
  uint32_t reg = maybe_free_;
  while (uses_[reg] != 0 || std::ranges::find(also_taken, reg, &Value::reg) != also_taken.end()) ++reg;
  note_used(reg);
  return reg;
}

}  // namespace peep::vm
