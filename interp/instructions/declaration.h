// The terms in which an instruction is declared, in list.h or by an instrument.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "interp/instructions/layouts.h"

namespace peep::vm {

// What a field of an instruction means. The role tells a listing how to show it.
struct Operand {
  enum class Role : uint8_t {
    unused,
    result,
    input,
    stored,
    constant,
    constant_type,
    target,
    pool_index,
    field_offset,
    address,
    class_id,
    class_address,
    callee,
    cases_by_index,
    cases_by_key,
    number,
    internal,
  };

  Role role = Role::unused;
  std::string_view name{};
};

namespace operand {

constexpr Operand kResult{Operand::Role::result, "result"};  // a register that is written
constexpr Operand kInput{Operand::Role::input, "input"};     // a register that is read
constexpr Operand kStored{Operand::Role::stored, "stored"};  // a register whose value goes to memory
constexpr Operand kConstant{Operand::Role::constant, "constant"};
constexpr Operand kConstantType{Operand::Role::constant_type, "type"};  // only for a listing
constexpr Operand kTarget{Operand::Role::target, "target"};             // in bytes, from this instruction
constexpr Operand kPoolIndex{Operand::Role::pool_index, "pool index"};
constexpr Operand kFieldOffset{Operand::Role::field_offset, "field offset"};
constexpr Operand kAddress{Operand::Role::address, "address"};  // of a static field, or of the root of a constant
constexpr Operand kClassId{Operand::Role::class_id, "class id"};
constexpr Operand kClass{Operand::Role::class_address, "class"};
constexpr Operand kCallee{Operand::Role::callee, "callee"};  // the Method that runs
constexpr Operand kCasesByIndex{Operand::Role::cases_by_index, "targets"};
constexpr Operand kCasesByKey{Operand::Role::cases_by_key, "keys and targets"};

// A listing shows it as name=value.
constexpr Operand number(std::string_view name) { return {Operand::Role::number, name}; }
// A listing leaves it out, since it follows from the other operands or means nothing outside the run.
constexpr Operand internal(std::string_view name) { return {Operand::Role::internal, name}; }

}  // namespace operand

// By the names of the layouts' fields. Every call also has its arguments and its CallTail.
struct Operands {
  Operand a{}, b{}, c{}, x{};
  Operand divisor{};
  Operand table{};
  Operand target{}, key{};
};

// What an instruction's handlers differ in, if it has several. variants.h numbers them.
enum class Variants : uint8_t { one, by_opcode, by_storage, by_test, by_arguments, by_dispatch };

struct Declaration {
  std::string_view name;
  uint32_t bytes;  // without a switch's table
  bool is_call;
  Variants variants;
  Operands operands;
};

template <class Layout>
constexpr Declaration declare(std::string_view name, const Operands& operands, Variants variants = Variants::one) {
  return {name, sizeof(Layout), std::is_same_v<Layout, CallInstruction>, variants, operands};
}

// An instruction that an instrument adds.
struct Extension {
  Declaration declaration;
  Handler handler;
};

}  // namespace peep::vm
