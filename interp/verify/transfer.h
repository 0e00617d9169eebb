#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "interp/verify/subject.h"

namespace peep::vm::verifier {

// What each instruction demands of a TypeState and does to it. Where control goes next is the caller's business.
class Transfer {
 public:
  Transfer(const Subject& subject, TypeState& state) : subject_(subject), state_(state) {}

  // The instruction is the one at `subject.bci`, and has passed check_operands.
  void apply(const Bytecode& instruction);

  // Whether the locals have changed since the last call, so that exception handlers must see them again.
  bool take_changed_locals() { return std::exchange(has_changed_locals_, false); }

 private:
  void push(const ValueType& type);
  ValueType pop_word();
  ValueType pop(const ValueType& expected);
  ValueType pop_reference();
  [[noreturn]] void reject_operand(const ValueType& found, std::string_view expected) const;

  void apply_fixed_effect(const OpcodeInfo& effect);
  void load(unsigned index, char letter);
  void store(unsigned index, char letter);
  void access_array(Opcode opcode);
  void shuffle(Opcode opcode);
  void return_value(Opcode opcode);
  void access_field(const Bytecode& instruction);
  void invoke(const Bytecode& instruction);
  void construct(const ValueType& owner, const NameAndType& constructor);
  void check_protected(const ValueType& owner, const NameAndType& member, const ValueType& receiver) const;

  const Subject& subject_;
  TypeState& state_;
  std::vector<ValueType> parameters_;  // kept only for its capacity
  bool has_changed_locals_ = false;
};

}  // namespace peep::vm::verifier
