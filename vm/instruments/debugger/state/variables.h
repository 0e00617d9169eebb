// A method's local variables, as its class file has them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm::debugger {

struct Variable {
  uint16_t start, length, slot;
  std::string_view name, descriptor;
  std::string_view signature{};  // if it is generic
};
// Nothing if the class was compiled without them.
std::optional<std::vector<Variable>> variables_of(const ConstantPool& pool, const CodeAttribute& code);

struct Parameter {
  uint16_t slot;
  Type type;
};
// The receiver first, if there is one.
std::vector<Parameter> parameters_of(const Method& method);

// By slot, whether it holds a reference on every way to this bytecode, read again or not. The tables above are never
// verified, so this goes by the code.
std::vector<bool> reference_slots(const Body& body, uint16_t bci);

}  // namespace peep::vm::debugger
