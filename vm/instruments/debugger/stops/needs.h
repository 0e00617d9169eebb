// Which bytecodes need a probe before them, given the requests.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/classfile/bytecode.h"
#include "vm/instruments/debugger/stops/occurrence.h"

namespace peep::vm::debugger {

constexpr bool is_field_access(Opcode opcode) { return is_between(opcode, Opcode::getstatic, Opcode::putfield); }
constexpr bool is_field_store(Opcode opcode) { return opcode == Opcode::putstatic || opcode == Opcode::putfield; }
constexpr bool is_return(Opcode opcode) { return is_between(opcode, Opcode::ireturn, Opcode::return_); }

struct Needs {
  bool has(uint16_t bci) const;
  bool covers(const Needs& other) const;
  bool is_empty() const { return !is_everywhere && bcis.empty(); }

  bool is_everywhere = false;
  std::vector<uint16_t> bcis{};  // ascending
};

Needs needs_of(const Body& body);

// A moment that a replay must recognise, whatever is requested.
inline Moment awaited_moment;
// Or it may have to stop at any bytecode.
inline bool awaits_any_moment = false;

}  // namespace peep::vm::debugger
