// Picks the handler for an operation. The translator and the linker see handlers only through these.
#pragma once

#include <span>

#include "interp/instruction.h"
#include "vm/classfile/descriptor.h"

// For a list of instructions: they make its enumeration and its table.
#define PEEP_HANDLER_NAME(name, ...) name,
#define PEEP_HANDLER(name, ...) __VA_ARGS__,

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

// The instructions that come in one form only: X(name, handler). Only select_control.cpp looks at the handlers.
#define PEEP_PLAIN_INSTRUCTIONS(X)                        \
  X(move, handle<Move>)                                   \
  X(constant, handle<Constant<Int>>)                      \
  X(wide_constant, handle<Constant<Long>>)                \
  X(jump, handle<Jump<false>>)                            \
  X(jump_back, handle<Jump<true>>)                        \
  X(table_switch, handle<TableSwitch>)                    \
  X(lookup_switch, handle<LookupSwitch>)                  \
  X(warm_up, handle<WarmUp>)                              \
  X(array_length, handle<ArrayLength>)                    \
  X(new_object, handle<New>)                              \
  X(new_object_slowly, detour<allocate_object>)           \
  X(new_multi_array, detour<allocate_multi_array>)        \
  X(monitor_enter, handle<MonitorEnter>)                  \
  X(monitor_exit, handle<MonitorExit>)                    \
  X(monitor_enter_slowly, stop_for<enter_monitor>)        \
  X(monitor_exit_slowly, detour<exit_monitor>)            \
  X(begin_linkage, detour<run_then_go_on<begin_linkage>>) \
  X(end_linkage, detour<run_then_go_on<end_linkage>>)     \
  X(throw_exception, stop_for<throw_exception>)           \
  X(rethrow, stop_for<rethrow_exception>)                 \
  X(return_value, handle<Return>)                         \
  X(return_void, handle<ReturnVoid>)                      \
  X(charge, handle<Charge>)                               \
  X(check_receiver, handle<CheckReceiver>)                \
  X(guard_receiver, handle<GuardReceiver>)                \
  X(construct_object, handle<ConstructObject>)            \
  X(unlinked, link_and_run)

enum class Plain : uint8_t { PEEP_PLAIN_INSTRUCTIONS(PEEP_HANDLER_NAME) };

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

// One handler for the longest run that it can cover from the first of these, or that first one.
Handler fused(std::span<const Handler> run);
constexpr size_t kLongestFusion = 4;

}  // namespace select
}  // namespace peep::vm
