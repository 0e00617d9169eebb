// Picks the instruction and the variant for an operation, where its name alone does not.
#pragma once

#include "interp/instructions/list.h"
#include "interp/instructions/variants.h"

namespace peep::vm {

enum class CallKind : uint8_t { static_, direct, monomorphic, megamorphic, linker };

// The elements of a newarray, given its operand.
constexpr Type new_array_type(int32_t operand) {
  constexpr Type kFromFour[] = {Type::z, Type::c, Type::f, Type::d, Type::b, Type::s, Type::i, Type::j};
  return kFromFour[operand - 4];
}

namespace select {

// Negations and conversions.
constexpr Form unary(Opcode opcode) { return {Op::unary, variant_for(opcode)}; }

// From iadd to lxor and from lcmp to dcmpg, but no negation. Integer division takes no constant here.
constexpr Form binary(Opcode opcode, bool constant_right) {
  if (!constant_right) return {Op::binary, variant_for(opcode)};
  const char right = info(opcode).pops[1];
  return {right == 'J' || right == 'D' ? Op::binary_wide_constant : Op::binary_constant, variant_for(opcode)};
}

constexpr Form division_by_constant(Opcode opcode) { return {Op::divide_by_constant, variant_for(opcode)}; }

constexpr Form jump(bool is_backward) { return is_backward ? Op::jump_back : Op::jump; }

// References compare as Type::i.
constexpr Form branch(BranchTest test, Comparand right) {
  if (right == Comparand::zero) return {Op::branch_zero, variant_for(test)};
  return {right == Comparand::constant ? Op::branch_constant : Op::branch, variant_for(test)};
}

constexpr Storage by_size(Type type) {
  if (size_of(type) == 1) return Storage::int8;
  if (size_of(type) == 2) return Storage::uint16;
  return is_wide(type) ? Storage::bits64 : Storage::bits32;
}

// Loads differ only in size and sign. A store of a reference has a barrier, and one of a boolean field keeps one bit.
constexpr Storage for_load(Type type) { return type == Type::s ? Storage::int16 : by_size(type); }
constexpr Storage for_store(Type type) { return type == Type::reference ? Storage::reference : by_size(type); }
constexpr Storage for_field_store(Type type) { return type == Type::z ? Storage::bit : for_store(type); }

constexpr Form get_field(Type type) { return {Op::get_field, variant_for(for_load(type))}; }
constexpr Form put_field(Type type) { return {Op::put_field, variant_for(for_field_store(type))}; }
constexpr Form get_static(Type type) { return {Op::get_static, variant_for(for_load(type))}; }
constexpr Form put_static(Type type) { return {Op::put_static, variant_for(for_field_store(type))}; }

constexpr Form get_element(Type type, bool constant_index) {
  return {constant_index ? Op::get_element_at : Op::get_element, variant_for(for_load(type))};
}

constexpr Form put_element(Type type, bool constant_index) {
  return {constant_index ? Op::put_element_at : Op::put_element, variant_for(for_store(type))};
}

constexpr Form new_array(Type element) { return {Op::new_array, variant_for(by_size(element))}; }

constexpr Form type_test(Opcode opcode, bool by_display) {
  if (opcode == Opcode::checkcast) return by_display ? Op::check_cast : Op::check_cast_cached;
  return by_display ? Op::instance_of : Op::instance_of_cached;
}

constexpr Form call(CallKind kind, unsigned arguments) {
  constexpr Op kByKind[] = {Op::call_static, Op::call_direct, Op::call_monomorphic, Op::call_megamorphic,
                            Op::call_linker};
  return {kByKind[static_cast<size_t>(kind)], variant_for_arguments(arguments)};
}

// For an operation that must resolve something before it can run.
constexpr Form unquickened(Opcode operation) {
  if (operation == Opcode::getfield) return Op::unquickened_get_field;
  if (operation == Opcode::putfield) return Op::unquickened_put_field;
  if (operation == Opcode::putstatic) return Op::unquickened_put_static;
  if (operation == Opcode::anewarray) return Op::unquickened_new_array;
  if (operation == Opcode::checkcast) return Op::unquickened_check_cast;
  if (operation == Opcode:: instanceof) return Op::unquickened_instance_of;
  const bool is_call = is_between(operation, Opcode::invokevirtual, Opcode::invokeinterface) ||
                       operation == pseudo::kCallSite || operation == pseudo::kPolymorphicCall;
  return is_call ? Op::unquickened_call : Op::unquickened_load;
}

}  // namespace select

}  // namespace peep::vm
