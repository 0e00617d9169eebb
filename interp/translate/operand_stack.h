// The JVM's operand stack, at translation time. An entry says where its value is: in a local's register, in a
// temporary one, or nowhere yet because it is a constant. That is how loads, constants and dups cost no instruction.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "vm/classes/class.h"

namespace peep::vm {

struct Value {
  static constexpr uint32_t kConstant = UINT32_MAX;

  Type type;
  uint32_t reg = kConstant;
  Slot constant{};
  bool is_non_null = false;
  const Class* exact_class = nullptr;

  bool is_constant() const { return reg == kConstant; }
};

class OperandStack {
 public:
  explicit OperandStack(uint32_t local_count) : first_temporary_(local_count), register_count_(local_count) {}

  std::vector<Value> values;

  Value& top(size_t depth = 0) { return values[values.size() - 1 - depth]; }
  void push(const Value& value) { values.push_back(value); }
  Value pop() {
    const Value value = top();
    values.pop_back();
    return value;
  }
  void drop(size_t count) { values.erase(values.end() - static_cast<ptrdiff_t>(count), values.end()); }

  // pop, dup, swap and their variants.
  void shuffle(Opcode opcode);

  size_t uses_of(uint32_t reg) const { return std::ranges::count(values, reg, &Value::reg); }
  bool is_temporary(const Value& value) const { return !value.is_constant() && value.reg >= first_temporary_; }

  // The lowest temporary that neither the stack nor `also_taken` refers to.
  uint32_t free_register(std::span<const Value> also_taken = {});
  uint32_t first_temporary() const { return first_temporary_; }
  // Locals, and every temporary given out so far.
  uint32_t register_count() const { return register_count_; }
  void note_used(uint32_t reg) { register_count_ = std::max(register_count_, reg + 1); }

 private:
  // How many entries, from `depth` down, make up so many of the JVM's words.
  size_t entries_in(unsigned words, size_t depth);

  uint32_t first_temporary_;
  uint32_t register_count_;
  std::vector<uint8_t> taken_;
};

}  // namespace peep::vm
