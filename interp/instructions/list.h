// The register instructions, each declared once. Selection, identification, sizes and listings all come from here.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "interp/instructions/declaration.h"

// X(name, layout, what its handlers differ in, (what its fields mean), its handlers)
// Only handlers/table.cpp looks at the last column.
// clang-format off
#define PEEP_INSTRUCTIONS(X) \
  /* Values */ \
  X(move, Instruction, one, (.a = kResult, .b = kInput), kOnly<handle<Move>>) \
  X(constant, Instruction, one, (.a = kResult, .b = kConstantType, .c = kConstant), kOnly<handle<Constant<Int>>>) \
  X(wide_constant, WideInstruction, one, (.a = kResult, .b = kConstantType, .x = kConstant), \
    kOnly<handle<Constant<Long>>>) \
  X(unary, Instruction, by_opcode, (.a = kResult, .b = kInput), kUnary) \
  X(binary, Instruction, by_opcode, (.a = kResult, .b = kInput, .c = kInput), kBinary<&BinaryForms::with_register>) \
  X(binary_constant, Instruction, by_opcode, (.a = kResult, .b = kInput, .c = kConstant), \
    kBinary<&BinaryForms::with_constant>) \
  X(binary_wide_constant, WideInstruction, by_opcode, (.a = kResult, .b = kInput, .x = kConstant), \
    kBinary<&BinaryForms::with_wide_constant>) \
  X(divide_by_constant, DivisionInstruction, by_opcode, \
    (.a = kResult, .b = kInput, .c = internal("shift"), .x = internal("scaled reciprocal"), .divisor = kConstant), \
    kDivisions) \
  /* Control */ \
  X(jump, Instruction, one, (.c = kTarget), kOnly<handle<Jump<false>>>) \
  X(jump_back, Instruction, one, (.c = kTarget), kOnly<handle<Jump<true>>>) \
  X(branch, Instruction, by_test, (.a = kInput, .b = kInput, .c = kTarget), kBranchesOn<Comparand::in_register>) \
  X(branch_constant, WideInstruction, by_test, (.a = kInput, .c = kTarget, .x = kConstant), \
    kBranchesOn<Comparand::constant>) \
  X(branch_zero, Instruction, by_test, (.a = kInput, .c = kTarget), kBranchesOn<Comparand::zero>) \
  X(table_switch, SwitchInstruction, one, (.a = kInput, .c = kTarget, .table = kCasesByIndex), \
    kOnly<handle<TableSwitch>>) \
  X(lookup_switch, SwitchInstruction, one, (.a = kInput, .c = kTarget, .table = kCasesByKey), \
    kOnly<handle<LookupSwitch>>) \
  X(warm_up, Instruction, one, (.c = number("left")), kOnly<handle<WarmUp>>) \
  X(throw_exception, Instruction, one, (.b = kInput), kOnly<stop_for<throw_exception>>) \
  X(rethrow, Instruction, one, (.b = kInput), kOnly<stop_for<rethrow_exception>>) \
  /* Memory */ \
  X(get_field, Instruction, by_storage, (.a = kResult, .b = kInput, .c = kFieldOffset), kLoads<GetField>) \
  X(put_field, Instruction, by_storage, (.a = kStored, .b = kInput, .c = kFieldOffset), kFieldStores<PutField>) \
  X(get_static, WideInstruction, by_storage, (.a = kResult, .x = kAddress), kLoads<GetStatic>) \
  X(put_static, WideInstruction, by_storage, (.a = kStored, .c = internal("owner's id"), .x = kAddress), \
    kFieldStores<PutStatic>) \
  X(get_element, Instruction, by_storage, (.a = kResult, .b = kInput, .c = kInput), kLoads<GetElement, FromRegister>) \
  X(get_element_at, Instruction, by_storage, (.a = kResult, .b = kInput, .c = kConstant), \
    kLoads<GetElement, FromConstant>) \
  X(put_element, Instruction, by_storage, (.a = kStored, .b = kInput, .c = kInput), kElementStores<FromRegister>) \
  X(put_element_at, Instruction, by_storage, (.a = kStored, .b = kInput, .c = kConstant), \
    kElementStores<FromConstant>) \
  X(array_length, Instruction, one, (.a = kResult, .b = kInput), kOnly<handle<ArrayLength>>) \
  /* Objects */ \
  X(new_object, WideInstruction, one, (.a = kResult, .c = number("bytes"), .x = kClassId), kOnly<handle<New>>) \
  X(new_object_slowly, WideInstruction, one, (.a = kResult, .x = kClassId), kOnly<detour<allocate_object>>) \
  X(new_array, Instruction, by_storage, (.a = kResult, .b = kInput, .c = kClassId), kNewArrays) \
  X(new_multi_array, CallInstruction, one, (.key = kArgumentCount), kOnly<detour<allocate_multi_array>>) \
  X(check_cast, WideInstruction, one, (.b = kInput, .c = number("depth"), .x = kClass), \
    kOnly<handle<CheckCast<ByDisplay>>>) \
  X(check_cast_cached, WideInstruction, one, (.b = kInput, .c = kQuestion, .x = kClass), \
    kOnly<handle<CheckCast<ByCache>>>) \
  X(instance_of, WideInstruction, one, (.a = kResult, .b = kInput, .c = number("depth"), .x = kClass), \
    kOnly<handle<InstanceOf<ByDisplay>>>) \
  X(instance_of_cached, WideInstruction, one, (.a = kResult, .b = kInput, .c = kQuestion, .x = kClass), \
    kOnly<handle<InstanceOf<ByCache>>>) \
  X(monitor_enter, Instruction, one, (.b = kInput), kOnly<handle<MonitorEnter>>) \
  X(monitor_exit, Instruction, one, (.b = kInput), kOnly<handle<MonitorExit>>) \
  X(monitor_enter_slowly, Instruction, one, (.b = kInput), kOnly<stop_for<enter_monitor>>) \
  X(monitor_exit_slowly, Instruction, one, (.b = kInput), kOnly<detour<exit_monitor>>) \
  /* Calls. A monomorphic one has no class and no callee until it has run, or once that class is unloaded */ \
  X(call_static, CallInstruction, by_arguments, (.target = kCallee, .key = kArgumentCount), kCalls<CallStatic>) \
  X(call_direct, CallInstruction, by_arguments, (.target = kCallee, .key = kArgumentCount), kCalls<CallDirect>) \
  X(call_monomorphic, CallInstruction, by_arguments, (.target = internal("callee for that class"), .key = kClassId), \
    kCalls<CallMonomorphic>) \
  X(call_megamorphic, CallInstruction, by_arguments, (.target = internal("selector"), .key = kCallsToSample), \
    kCalls<CallMegamorphic>) \
  X(call_linker, CallInstruction, by_arguments, (.target = kCallee, .key = kCallsToSample), kCalls<CallLinker>) \
  X(call_intrinsic, CallInstruction, one, (.target = kCallee, .key = kArgumentCount), kFromLibrary) \
  X(construct_object, CallInstruction, one, (.key = kArgumentCount), kOnly<handle<ConstructObject>>) \
  X(return_value, Instruction, one, (.b = kInput), kOnly<handle<Return>>) \
  X(return_void, Instruction, one, (), kOnly<handle<ReturnVoid>>) \
  X(begin_linkage, Instruction, one, (), kOnly<detour<run_then_go_on<begin_linkage>>>) \
  X(end_linkage, Instruction, one, (), kOnly<detour<run_then_go_on<end_linkage>>>) \
  /* What is left of an inlined call */ \
  X(charge, Instruction, one, (.a = number("cost"), .b = internal("last result's register")), kOnly<handle<Charge>>) \
  X(check_receiver, Instruction, one, (.a = number("cost"), .b = kInput), kOnly<handle<CheckReceiver>>) \
  X(guard_receiver, WideInstruction, one, (.a = number("cost"), .b = kInput, .c = kTarget, .x = kClassId), \
    kOnly<handle<GuardReceiver>>) \
  X(guard_target, TargetGuard, by_dispatch, \
    (.a = number("cost"), .b = kInput, .c = kTarget, .x = internal("callee's selector")), kTargetGuards) \
  /* Unquickened. Each becomes an instruction of its own size, which its Code::Site's operation decides */ \
  X(unquickened_load, WideInstruction, one, (.a = kResult, .b = kPoolIndex), kOnly<quicken_and_run>) \
  X(unquickened_put_static, WideInstruction, one, (.a = kStored, .b = kPoolIndex), kOnly<quicken_and_run>) \
  X(unquickened_get_field, Instruction, one, (.a = kResult, .b = kInput, .c = kPoolIndex), kOnly<quicken_and_run>) \
  X(unquickened_put_field, Instruction, one, (.a = kStored, .b = kInput, .c = kPoolIndex), kOnly<quicken_and_run>) \
  X(unquickened_new_array, Instruction, one, (.a = kResult, .b = kInput, .c = kPoolIndex), kOnly<quicken_and_run>) \
  X(unquickened_check_cast, WideInstruction, one, (.b = kInput, .c = kPoolIndex), kOnly<quicken_and_run>) \
  X(unquickened_instance_of, WideInstruction, one, (.a = kResult, .b = kInput, .c = kPoolIndex), \
    kOnly<quicken_and_run>) \
  X(unquickened_call, CallInstruction, one, (.key = kArgumentCount), kOnly<quicken_and_run>)
// clang-format on

namespace peep::vm {

enum class Op : uint8_t {
#define PEEP_INSTRUCTION_NAME(name, ...) name,
  PEEP_INSTRUCTIONS(PEEP_INSTRUCTION_NAME)
#undef PEEP_INSTRUCTION_NAME
};

namespace operand {

constexpr Operand kArgumentCount = internal("argument count");
constexpr Operand kCallsToSample = internal("calls until the next sample");
constexpr Operand kQuestion = internal("cache question");  // the class's instance_test

#define PEEP_WITHOUT_PARENTHESES(...) __VA_ARGS__
#define PEEP_DECLARATION(name, Layout, variants, operands, ...) \
  declare<Layout>(#name, {PEEP_WITHOUT_PARENTHESES operands}, Variants::variants),
inline constexpr Declaration kDeclarations[] = {PEEP_INSTRUCTIONS(PEEP_DECLARATION)};
#undef PEEP_DECLARATION
#undef PEEP_WITHOUT_PARENTHESES

}  // namespace operand

constexpr size_t kOpCount = std::size(operand::kDeclarations);

// By instruction, and then by variant. A variant that the instruction lacks is null.
extern const std::span<const Handler> kHandlersByOp[kOpCount] __attribute__((visibility("hidden")));

// An instruction, and one of its handlers.
struct Form {
  constexpr Form(Op op, unsigned variant = 0) : op(op), variant(static_cast<uint8_t>(variant)) {}
  bool operator==(const Form&) const = default;

  constexpr const Declaration& declaration() const { return operand::kDeclarations[static_cast<size_t>(op)]; }
  Handler handler() const { return kHandlersByOp[static_cast<size_t>(op)][variant]; }

  Op op;
  uint8_t variant;
};

// An instruction holds only a handler's address, so these look that up. A fused handler is none of the list's.
bool is_handler_of(Op op, Handler handler);
// All the unquickened instructions have one handler, for which this gives the first of them.
std::optional<Form> identify(Handler handler);

}  // namespace peep::vm
