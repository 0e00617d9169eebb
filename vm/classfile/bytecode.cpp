#include "vm/classfile/bytecode.h"

#include <iterator>

#include "vm/classfile/names.h"

namespace peep::vm {
namespace {

[[noreturn]] void reject(const char* message) { throw FormatError{message, names::kVerifyError}; }

void require_bytes(Bytes code, uint32_t bci, uint64_t length) {
  if (bci + length > code.size()) reject("Instruction passes the end of the code");
}

int32_t read_s4(const uint8_t* at) { return static_cast<int32_t>(read_u4(at)); }

// Wraps around rather than overflow; the result is then outside the code.
int32_t far_target(uint32_t bci, const uint8_t* offset) { return static_cast<int32_t>(bci + read_u4(offset)); }

// A switch's operands are aligned to four bytes.
uint32_t switch_operands(uint32_t bci) { return (bci + 4) & ~3U; }

Bytecode decode_switch(Bytes code, uint32_t bci, Opcode opcode) {
  const bool is_table = opcode == Opcode::tableswitch;
  uint64_t length = switch_operands(bci) - bci + (is_table ? 12 : 8);
  require_bytes(code, bci, length);
  const uint8_t* operands = &code[switch_operands(bci)];
  if (is_table) {
    const int64_t low = read_s4(operands + 4), high = read_s4(operands + 8);
    if (low > high) reject("low must be less than or equal to high in tableswitch");
    length += (high - low + 1) * 4;
  } else {
    length += uint64_t{read_u4(operands + 4)} * 8;
  }
  require_bytes(code, bci, length);
  return {opcode, static_cast<uint32_t>(length), far_target(bci, operands)};
}

Bytecode decode_wide(Bytes code, uint32_t bci) {
  require_bytes(code, bci, 4);
  const auto opcode = static_cast<Opcode>(code[bci + 1]);
  const uint16_t local = read_u2(&code[bci + 2]);
  if (opcode == Opcode::iinc) {
    require_bytes(code, bci, 6);
    return {opcode, 6, local, static_cast<int16_t>(read_u2(&code[bci + 4]))};
  }
  if (!is_between(opcode, Opcode::iload, Opcode::aload) && !is_between(opcode, Opcode::istore, Opcode::astore) &&
      opcode != Opcode::ret) {
    reject("Bad wide instruction");
  }
  return {opcode, 4, local};
}

Bytecode decode_single_byte(Opcode opcode) {
  if (is_between(opcode, Opcode::iload_0, Opcode::aload_3)) {
    return {Opcode::iload + (opcode - Opcode::iload_0) / 4, 1, (opcode - Opcode::iload_0) % 4};
  }
  if (is_between(opcode, Opcode::istore_0, Opcode::astore_3)) {
    return {Opcode::istore + (opcode - Opcode::istore_0) / 4, 1, (opcode - Opcode::istore_0) % 4};
  }
  return {opcode, 1};
}

}  // namespace

Bytecode decode(Bytes code, uint32_t bci) {
  require_bytes(code, bci, 1);
  if (code[bci] >= std::size(kOpcodes)) reject("Bad instruction");
  const auto opcode = static_cast<Opcode>(code[bci]);
  const uint32_t length = info(opcode).length;
  if (length == 1) return decode_single_byte(opcode);
  if (length == 0) return opcode == Opcode::wide ? decode_wide(code, bci) : decode_switch(code, bci, opcode);

  require_bytes(code, bci, length);
  const uint8_t* operands = &code[bci + 1];
  switch (opcode) {
    case Opcode::bipush:
      return {opcode, length, static_cast<int8_t>(operands[0])};
    case Opcode::sipush:
      return {opcode, length, static_cast<int16_t>(read_u2(operands))};
    case Opcode::ldc_w:
      return {Opcode::ldc, length, read_u2(operands)};
    case Opcode::iinc:
      return {opcode, length, operands[0], static_cast<int8_t>(operands[1])};
    case Opcode::invokeinterface:
    case Opcode::multianewarray:
      return {opcode, length, read_u2(operands), operands[2]};
    case Opcode::goto_w:
      return {Opcode::goto_, length, far_target(bci, operands)};
    case Opcode::jsr_w:
      return {Opcode::jsr, length, far_target(bci, operands)};
    default:
      Bytecode bytecode{opcode, length, length == 2 ? operands[0] : read_u2(operands)};
      if (bytecode.has_target()) bytecode.operand = static_cast<int32_t>(bci) + static_cast<int16_t>(bytecode.operand);
      return bytecode;
  }
}

std::vector<SwitchCase> switch_cases(Bytes code, uint32_t bci) {
  const Bytecode bytecode = decode(code, bci);
  const uint8_t* operands = &code[switch_operands(bci)];
  const uint8_t* end = code.data() + bci + bytecode.length;
  std::vector<SwitchCase> cases;
  if (bytecode.opcode == Opcode::tableswitch) {
    uint32_t key = read_u4(operands + 4);
    for (const uint8_t* at = operands + 12; at < end; at += 4) {
      cases.push_back({static_cast<int32_t>(key++), far_target(bci, at)});
    }
  } else {
    for (const uint8_t* at = operands + 8; at < end; at += 8) cases.push_back({read_s4(at), far_target(bci, at + 4)});
  }
  return cases;
}

}  // namespace peep::vm
