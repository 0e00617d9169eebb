// Picks the handler for an operation. The translator and the linker see handlers only through these.
#pragma once

#include <span>

#include "interp/instruction.h"
#include "vm/classfile/descriptor.h"

namespace peep::vm {

// The first six are in the JVM's order. The rest differ from their opposites in that they hold for NaN.
enum class Condition : uint8_t {
  equal,
  not_equal,
  less,
  greater_or_equal,
  greater,
  less_or_equal,
  not_greater_or_equal,
  not_less,
  not_less_or_equal,
  not_greater,
};

// `zero` is for ints and references only.
enum class Comparand : uint8_t { in_register, constant, zero };

// Handlers that come in one form only.
enum class Plain : uint8_t {
  move,
  constant,
  wide_constant,
  jump,
  jump_back,
  table_switch,
  lookup_switch,
  warm_up,
  array_length,
  new_object,
  new_object_slowly,
  new_multi_array,
  monitor_enter,
  monitor_exit,
  throw_exception,
  rethrow,
  return_value,
  return_void,
  charge,
  check_receiver,
  guard_receiver,
  construct_object,
  unlinked,
};

enum class CallKind : uint8_t { static_, direct, monomorphic, megamorphic };

namespace select {

Handler plain(Plain operation);

// From iadd to lxor and from lcmp to dcmpg, but no negation. Integer division takes no constant here.
Handler binary(Opcode opcode, bool constant_right);
Handler division_by_constant(Opcode opcode);
// Negations and conversions.
Handler unary(Opcode opcode);

// References compare as Type::i.
Handler branch(Type type, Condition condition, Comparand right, bool backward);

Handler get_field(Type type);
Handler put_field(Type type);
Handler get_static(Type type);
Handler put_static(Type type);
Handler get_element(Type type, bool constant_index);
Handler put_element(Type type, bool constant_index);

Handler new_array(Type element);
Handler type_test(Opcode opcode, bool by_display);

Handler call(CallKind kind, unsigned arguments);

// The handler that does the work of a native method without a frame, or null.
Handler intrinsic(const Method& method);

// One handler for the longest run that it can cover from the first of these, or that first one.
Handler fused(std::span<const Handler> run);
constexpr size_t kLongestFusion = 4;

}  // namespace select
}  // namespace peep::vm
