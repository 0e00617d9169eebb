#include "vm/instruments/debugger/state/variables.h"

#include <algorithm>
#include <unordered_map>

#include "vm/classfile/bytecode.h"

namespace peep::vm::debugger {
namespace {

std::vector<Variable> read_variables(const ConstantPool& pool, Bytes table) {
  ByteReader reader(table);
  std::vector<Variable> variables(reader.u2());
  for (Variable& variable : variables) {
    variable.start = reader.u2();
    variable.length = reader.u2();
    variable.name = pool.utf8(reader.u2());
    variable.descriptor = pool.utf8(reader.u2());
    variable.slot = reader.u2();
  }
  return variables;
}

class ReferenceFlow {
 public:
  explicit ReferenceFlow(const Body& body) : code_(body.code_attribute()) {
    std::vector<bool> at_entry(code_.max_locals);
    for (const auto [slot, type] : parameters_of(body.method)) at_entry[slot] = type == Type::reference;
    for (reach(0, at_entry); !work_.empty();) {
      const uint32_t bci = work_.back();
      work_.pop_back();
      follow(bci, before_[bci]);
    }
  }

  std::vector<bool> before(uint16_t bci) {
    std::vector<bool>& slots = before_[bci];
    slots.resize(code_.max_locals);
    return slots;
  }

 private:
  void reach(uint32_t bci, const std::vector<bool>& slots) {
    if (bci >= code_.bytecode.size()) return;
    auto [known, has_changed] = before_.try_emplace(bci, slots);
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      if (!known->second[slot] || slots[slot]) continue;
      known->second[slot] = false;
      has_changed = true;
    }
    if (has_changed) work_.push_back(bci);
  }

  void follow(uint32_t bci, std::vector<bool> slots) {
    for (const ExceptionHandler& handler : code_.handlers) {
      if (handler.start <= bci && bci < handler.end) reach(handler.handler, slots);
    }
    const Bytecode bytecode = decode(code_.bytecode, bci);
    if (is_between(bytecode.opcode, Opcode::istore, Opcode::astore)) {
      slots[bytecode.operand] = bytecode.opcode == Opcode::astore;
    }
    if (bytecode.has_target()) reach(bytecode.operand, slots);
    if (bytecode.is_switch()) {
      for (const SwitchCase& one : switch_cases(code_.bytecode, bci)) reach(one.target, slots);
    }
    // A subroutine may have stored anything.
    if (bytecode.opcode == Opcode::jsr) reach(bci + bytecode.length, std::vector<bool>(slots.size()));
    if (bytecode.falls_through()) reach(bci + bytecode.length, slots);
  }

  CodeAttribute code_;
  std::unordered_map<uint32_t, std::vector<bool>> before_;
  std::vector<uint32_t> work_;
};

}  // namespace

std::optional<std::vector<Variable>> variables_of(const ConstantPool& pool, const CodeAttribute& code) {
  std::optional<std::vector<Variable>> variables;
  std::vector<Variable> generic;
  code.attributes.for_each(pool, [&](std::string_view name, Bytes table) {
    if (name != "LocalVariableTable" && name != "LocalVariableTypeTable") return;
    if (name == "LocalVariableTable" && !variables) variables.emplace();
    std::ranges::copy(read_variables(pool, table),
                      std::back_inserter(name == "LocalVariableTable" ? *variables : generic));
  });
  if (!variables) return std::nullopt;
  for (const Variable& typed : generic) {
    const auto same = std::ranges::find_if(
        *variables, [&](const Variable& plain) { return plain.start == typed.start && plain.slot == typed.slot; });
    if (same != variables->end()) same->signature = typed.descriptor;
  }
  return variables;
}

std::vector<Parameter> parameters_of(const Method& method) {
  std::vector<Parameter> parameters;
  if (!method.is(acc::kStatic)) parameters.push_back({0, Type::reference});
  auto slot = static_cast<uint16_t>(parameters.size());
  for (const std::string_view descriptor : Parameters(method.descriptor)) {
    parameters.push_back({slot, type_of(descriptor)});
    slot += is_wide(type_of(descriptor)) ? 2 : 1;
  }
  return parameters;
}

std::vector<bool> reference_slots(const Body& body, uint16_t bci) { return ReferenceFlow(body).before(bci); }

}  // namespace peep::vm::debugger
