// How the handlers of one instruction are numbered, for each kind of Variants.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "interp/instructions/conditions.h"
#include "interp/instructions/layouts.h"
#include "vm/classfile/descriptor.h"

namespace peep::vm {

// by_opcode: the arithmetic bytecodes, from iadd to dcmpg.
constexpr unsigned kOpcodeVariants = Opcode::dcmpg - Opcode::iadd + 1;
constexpr unsigned variant_for(Opcode opcode) { return opcode - Opcode::iadd; }
constexpr Opcode opcode_of_variant(unsigned variant) { return Opcode::iadd + static_cast<int>(variant); }

// by_storage: how a value lies in memory. Java's types share one wherever the same machine code serves them.
enum class Storage : uint8_t { bit, int8, uint8, uint16, int16, bits32, bits64, reference };
constexpr unsigned kStorageVariants = static_cast<unsigned>(Storage::reference) + 1;
constexpr unsigned variant_for(Storage storage) { return static_cast<unsigned>(storage); }

// by_test: what a branch compares, how, and which way it leads.
struct BranchTest {
  static constexpr std::array kTypes{Type::i, Type::j, Type::f, Type::d};
  static constexpr unsigned kConditions = static_cast<unsigned>(Condition::not_greater) + 1;

  Type type;
  Condition condition;
  bool is_backward;
};
constexpr unsigned kTestVariants = BranchTest::kTypes.size() * BranchTest::kConditions * 2;
constexpr unsigned variant_for(BranchTest test) {
  const auto type =
      static_cast<unsigned>(std::ranges::find(BranchTest::kTypes, test.type) - BranchTest::kTypes.begin());
  return (type * BranchTest::kConditions + static_cast<unsigned>(test.condition)) * 2 + (test.is_backward ? 1 : 0);
}
constexpr BranchTest test_of_variant(unsigned variant) {
  return {BranchTest::kTypes[variant / 2 / BranchTest::kConditions],
          static_cast<Condition>(variant / 2 % BranchTest::kConditions), variant % 2 != 0};
}

// by_arguments: their number, up to kManyArguments.
constexpr unsigned kArgumentVariants = CallInstruction::kManyArguments + 1;
constexpr unsigned variant_for_arguments(unsigned count) { return std::min(count, CallInstruction::kManyArguments); }

// by_dispatch: those that need a guard.
constexpr unsigned variant_for(Dispatch dispatch) {
  return static_cast<unsigned>(dispatch) - static_cast<unsigned>(Dispatch::receiver);
}

}  // namespace peep::vm
