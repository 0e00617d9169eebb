#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "interp/verify/hierarchy.h"
#include "interp/verify/type_state.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/class_file.h"
#include "vm/classfile/flow_notes.h"

namespace peep::vm::verifier {

// The method being verified, with what both algorithms need to know about it.
struct Subject {
  Subject(const ClassFile& class_file, const MemberInfo& member, Bytes code_attribute, Hierarchy& classes,
          Algorithm chosen);

  // Finds where the instructions start, and checks the exception table against that.
  void scan();
  bool is_instruction(int64_t at) const {
    return at >= 0 && static_cast<size_t>(at) < starts_.size() && starts_[at] != 0;
  }
  bool is_boundary(int64_t at) const { return is_instruction(at) || static_cast<size_t>(at) == starts_.size(); }

  // Calls visit(instruction) for each in order, with `bci` set.
  template <class Visit>
  void for_each_instruction(Visit visit) {
    for (uint32_t next = 0; next < code.bytecode.size();) {
      bci = next;
      const Bytecode instruction = decode(code.bytecode, bci);
      visit(instruction);
      next += instruction.length;
    }
  }

  // Calls visit(target) for each place to which the instruction at `bci` can branch.
  template <class Visit>
  void for_each_target(const Bytecode& instruction, Visit visit) const {
    if (!instruction.has_target()) return;
    visit(instruction.operand);
    if (!instruction.is_switch()) return;
    for (const SwitchCase& switch_case : switch_cases(code.bytecode, bci)) visit(switch_case.target);
  }

  TypeState entry_state() const;
  ValueType class_type(unsigned index) const;
  ValueType caught_type(const ExceptionHandler& handler) const {
    return handler.catch_class == 0 ? kThrowable : class_type(handler.catch_class);
  }
  // What ldc pushes, or top if it cannot load that constant.
  ValueType constant_type(unsigned index) const;
  bool is_assignable(const ValueType& from, const ValueType& to) const {
    return verifier::is_assignable(hierarchy, algorithm, from, to);
  }

  // Accounts for a state that is kept, so that no method can take more than a fixed amount of memory.
  void charge(size_t words);

  // Both throw FormatError, naming the method and the instruction.
  [[noreturn]] void reject(std::string_view problem, std::string_view reason = {}) const;
  [[noreturn]] void reject_format(std::string_view problem) const;

  const ClassFile& file;
  const ConstantPool& pool;
  const MemberInfo& method;
  const CodeAttribute code;
  Hierarchy& hierarchy;
  const Algorithm algorithm;
  const ValueType own_type;
  uint32_t bci = 0;  // of the instruction in hand
  FlowNotes notes;

 private:
  void check_handlers();

  std::vector<uint8_t> starts_;
  size_t kept_words_ = 0;
};

}  // namespace peep::vm::verifier
