#pragma once

#include <cstdint>
#include <vector>

#include "vm/classfile/byte_reader.h"
#include "vm/classfile/opcodes.h"

namespace peep::vm {

// One instruction in its general form: iload_1 and wide iload are iload, ldc_w is ldc, goto_w is goto, jsr_w is jsr.
struct Bytecode {
  Opcode opcode;
  uint32_t length;
  // A local, a constant pool index, a newarray type, bipush's or sipush's value, or the bci that a branch leads to
  // (for a switch, its default).
  int32_t operand = 0;
  // iinc's increment, multianewarray's dimensions or invokeinterface's count.
  int32_t extra = 0;

  bool is_conditional() const {
    return is_between(opcode, Opcode::ifeq, Opcode::if_acmpne) || opcode == Opcode::ifnull ||
           opcode == Opcode::ifnonnull;
  }
  bool is_switch() const { return opcode == Opcode::tableswitch || opcode == Opcode::lookupswitch; }
  // Whether `operand` is a bci.
  bool has_target() const {
    return is_conditional() || is_switch() || opcode == Opcode::goto_ || opcode == Opcode::jsr;
  }
  bool falls_through() const { return !is_between(opcode, Opcode::goto_, Opcode::return_) && opcode != Opcode::athrow; }
};

struct SwitchCase {
  int32_t key;
  int32_t target;
};

// Both throw FormatError (a VerifyError) for an unknown opcode or an instruction that passes the end of the code.
Bytecode decode(Bytes code, uint32_t bci);
std::vector<SwitchCase> switch_cases(Bytes code, uint32_t bci);

}  // namespace peep::vm
