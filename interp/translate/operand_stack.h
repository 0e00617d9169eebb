// The JVM's operand stack, at translation time. An entry says where its value is: in a local's register, in a
// temporary one, or nowhere yet because it is a constant. That is how loads, constants and dups cost no instruction.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

struct Value {
  static constexpr uint32_t kConstant = UINT32_MAX;

  Type type;
  uint32_t reg = kConstant;
  Slot constant{};

  bool is_constant() const { return reg == kConstant; }
};

class OperandStack {
 public:
  // A set of registers is `words` words of bits.
  OperandStack(uint32_t local_count, size_t words);

  const std::vector<Value>& values() const { return values_; }
  size_t size() const { return values_.size(); }
  const Value& top(size_t depth = 0) const { return values_[size() - 1 - depth]; }

  void assign(std::span<const Value> values);
  void push(Value value) {
    values_.push_back(value);
    count_in(value);
  }
  Value pop() {
    const Value value = top();
    values_.pop_back();
    count_out(value);
    return value;
  }
  void drop(size_t count) {
    while (count-- > 0) pop();
  }
  // pop, dup, swap and their variants.
  void shuffle(Opcode opcode);

  // The entry's value is now in this register; or every value that was in `from` is.
  void relocate(size_t depth, uint32_t reg);
  void relocate_all(uint32_t from, uint32_t reg);

  size_t uses_of(uint32_t reg) const { return uses_[reg]; }
  std::span<const uint64_t> references() const { return references_; }
  bool is_temporary(const Value& value) const { return !value.is_constant() && value.reg >= first_temporary_; }

  // The lowest temporary that neither the stack nor `also_taken` refers to.
  uint32_t free_register(std::span<const Value> also_taken = {});
  uint32_t first_temporary() const { return first_temporary_; }
  // Locals, and every temporary given out so far.
  uint32_t register_count() const { return register_count_; }
  void note_used(uint32_t reg) { register_count_ = std::max(register_count_, reg + 1); }

 private:
  // Some generated methods keep hundreds of values on the stack, so no common question may have to look at them all.
  void count_in(const Value& value) {
    if (value.is_constant()) return;
    ++uses_[value.reg];
    if (value.type == Type::reference) references_[value.reg / 64] |= uint64_t{1} << value.reg % 64;
  }
  void count_out(const Value& value) {
    if (value.is_constant() || --uses_[value.reg] != 0) return;
    references_[value.reg / 64] &= ~(uint64_t{1} << value.reg % 64);
    if (value.reg >= first_temporary_) maybe_free_ = std::min(maybe_free_, value.reg);
  }

  // How many entries, from `depth` down, make up so many of the JVM's words.
  size_t entries_in(unsigned words, size_t depth) const;

  std::vector<Value> values_;
  std::vector<uint32_t> uses_;
  std::vector<uint64_t> references_;
  uint32_t first_temporary_;
  uint32_t register_count_;
  uint32_t maybe_free_;  // every temporary below it is in use
};

}  // namespace peep::vm
