// Every handler that is not fused, in the tables that instructions/list.h names.
#include <array>
#include <utility>

#include "interp/handlers/arithmetic.h"
#include "interp/handlers/branches.h"
#include "interp/handlers/calls.h"
#include "interp/handlers/objects.h"
#include "interp/instructions/list.h"
#include "interp/instructions/variants.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

using namespace ops;

template <Handler kHandler>
constexpr std::array kOnly{kHandler};

// Each intrinsic has a handler of its own, which library::intrinsic gives.
constexpr std::span<const Handler> kFromLibrary;

// By opcode

using ByOpcode = std::array<Handler, kOpcodeVariants>;

struct BinaryForms {
  Handler with_register, with_constant = nullptr, with_wide_constant = nullptr;
};

template <class T, class Function>
constexpr BinaryForms forms_of_binary() {
  constexpr Handler kWithRegister = handle<Binary<T, Function, FromRegister>>;
  constexpr Handler kWithConstant = handle<Binary<T, Function, FromConstant>>;
  if (sizeof(T) == 8) return {.with_register = kWithRegister, .with_wide_constant = kWithConstant};
  return {.with_register = kWithRegister, .with_constant = kWithConstant};
}

template <class T, class Function>
constexpr BinaryForms kBoth = forms_of_binary<T, Function>();

template <class T, class Function>
constexpr BinaryForms kRegisterOnly{handle<Binary<T, Function, FromRegister>>};

template <class T, bool kLeft>
constexpr BinaryForms kShift{handle<Shift<T, kLeft, FromRegister>>, handle<Shift<T, kLeft, FromConstant>>};

// clang-format off
// In opcode order, from iadd, ishl and lcmp.
constexpr BinaryForms kArithmetic[] = {
    kBoth<Int, Add>,                   kBoth<Long, Add>,                  kBoth<float, Add>,       kBoth<double, Add>,
    kBoth<Int, Subtract>,              kBoth<Long, Subtract>,             kBoth<float, Subtract>,  kBoth<double, Subtract>,
    kBoth<Int, Multiply>,              kBoth<Long, Multiply>,             kBoth<float, Multiply>,  kBoth<double, Multiply>,
    kRegisterOnly<int32_t, Divide>,    kRegisterOnly<int64_t, Divide>,    kBoth<float, Divide>,    kBoth<double, Divide>,
    kRegisterOnly<int32_t, Remainder>, kRegisterOnly<int64_t, Remainder>, kBoth<float, Remainder>, kBoth<double, Remainder>,
};
constexpr BinaryForms kBitwise[] = {
    kShift<Int, true>,      kShift<Long, true>,
    kShift<int32_t, false>, kShift<int64_t, false>,
    kShift<Int, false>,     kShift<Long, false>,
    kBoth<Int, And>,        kBoth<Long, And>,
    kBoth<Int, Or>,         kBoth<Long, Or>,
    kBoth<Int, Xor>,        kBoth<Long, Xor>,
};
constexpr BinaryForms kComparisons[] = {
    kBoth<int64_t, Compare<0>>,
    kBoth<float, Compare<-1>>,  kBoth<float, Compare<1>>,
    kBoth<double, Compare<-1>>, kBoth<double, Compare<1>>,
};

// From ineg and i2l.
constexpr Handler kNegations[] = {handle<Negate<Int>>, handle<Negate<Long>>, handle<Negate<float>>, handle<Negate<double>>};
constexpr Handler kConversions[] = {
    handle<Convert<int32_t, int64_t>>, handle<Convert<int32_t, float>>,    handle<Convert<int32_t, double>>,
    handle<Convert<int64_t, int32_t>>, handle<Convert<int64_t, float>>,    handle<Convert<int64_t, double>>,
    handle<Convert<float, int32_t>>,   handle<Convert<float, int64_t>>,    handle<Convert<float, double>>,
    handle<Convert<double, int32_t>>,  handle<Convert<double, int64_t>>,   handle<Convert<double, float>>,
    handle<Convert<int32_t, int8_t>>,  handle<Convert<int32_t, uint16_t>>, handle<Convert<int32_t, int16_t>>,
};
// clang-format on

constexpr ByOpcode binary_table(Handler BinaryForms::*form) {
  ByOpcode table{};
  const auto place = [&](Opcode first, std::span<const BinaryForms> run) {
    for (size_t i = 0; i < run.size(); ++i) table[variant_for(first) + i] = run[i].*form;
  };
  place(Opcode::iadd, kArithmetic);
  place(Opcode::ishl, kBitwise);
  place(Opcode::lcmp, kComparisons);
  return table;
}

template <Handler BinaryForms::*kForm>
constexpr ByOpcode kBinary = binary_table(kForm);

constexpr ByOpcode kUnary = [] {
  ByOpcode table{};
  std::ranges::copy(kNegations, table.begin() + variant_for(Opcode::ineg));
  std::ranges::copy(kConversions, table.begin() + variant_for(Opcode::i2l));
  return table;
}();

constexpr ByOpcode kDivisions = [] {
  ByOpcode table{};
  table[variant_for(Opcode::idiv)] = handle<DivideByConstant<int32_t, false>>;
  table[variant_for(Opcode::irem)] = handle<DivideByConstant<int32_t, true>>;
  table[variant_for(Opcode::ldiv)] = handle<DivideByConstant<int64_t, false>>;
  table[variant_for(Opcode::lrem)] = handle<DivideByConstant<int64_t, true>>;
  return table;
}();

// By storage

constexpr auto by_storage(std::initializer_list<std::pair<Storage, Handler>> handlers) {
  std::array<Handler, kStorageVariants> table{};
  for (const auto& [storage, handler] : handlers) table[variant_for(storage)] = handler;
  return table;
}

template <template <class...> class Load, class... Index>
constexpr auto kLoads = by_storage({{Storage::int8, handle<Load<int8_t, Index...>>},
                                    {Storage::uint8, handle<Load<uint8_t, Index...>>},
                                    {Storage::uint16, handle<Load<uint16_t, Index...>>},
                                    {Storage::int16, handle<Load<int16_t, Index...>>},
                                    {Storage::bits32, handle<Load<uint32_t, Index...>>},
                                    {Storage::bits64, handle<Load<uint64_t, Index...>>}});

template <template <class> class Store>
constexpr auto kFieldStores = by_storage({{Storage::bit, handle<Store<bool>>},
                                          {Storage::int8, handle<Store<int8_t>>},
                                          {Storage::uint16, handle<Store<uint16_t>>},
                                          {Storage::bits32, handle<Store<uint32_t>>},
                                          {Storage::bits64, handle<Store<uint64_t>>},
                                          {Storage::reference, handle<Store<Ref>>}});

template <class Index>
constexpr auto kElementStores = by_storage({{Storage::int8, handle<PutElement<int8_t, Index>>},
                                            {Storage::uint16, handle<PutElement<uint16_t, Index>>},
                                            {Storage::bits32, handle<PutElement<uint32_t, Index>>},
                                            {Storage::bits64, handle<PutElement<uint64_t, Index>>},
                                            {Storage::reference, handle<PutElement<Ref, Index>>}});

constexpr auto kNewArrays = by_storage({{Storage::int8, handle<NewArray<1>>},
                                        {Storage::uint16, handle<NewArray<2>>},
                                        {Storage::bits32, handle<NewArray<4>>},
                                        {Storage::bits64, handle<NewArray<8>>}});

// By test

template <Type kType>
using Compared = std::conditional_t<
    kType == Type::i, int32_t,
    std::conditional_t<kType == Type::j, int64_t, std::conditional_t<kType == Type::f, float, double>>>;

template <Comparand kRight, unsigned kVariant>
constexpr Handler branch_handler() {
  constexpr BranchTest kTest = test_of_variant(kVariant);
  using T = Compared<kTest.type>;
  if constexpr ((std::is_integral_v<T> && kTest.condition > Condition::less_or_equal) ||
                (kRight == Comparand::zero && kTest.type != Type::i)) {
    return nullptr;
  } else {
    return handle<Branch<T, kTest.condition, kRight, kTest.is_backward>>;
  }
}

template <Comparand kRight, size_t... kVariants>
constexpr auto branch_table(std::index_sequence<kVariants...> /*unused*/) {
  return std::array{branch_handler<kRight, kVariants>()...};
}

template <Comparand kRight>
constexpr auto kBranchesOn = branch_table<kRight>(std::make_index_sequence<kTestVariants>{});

// By arguments

template <template <unsigned> class Call, size_t... kArguments>
constexpr auto call_table(std::index_sequence<kArguments...> /*unused*/) {
  return std::array<Handler, sizeof...(kArguments)>{handle<Call<kArguments>>...};
}

template <template <unsigned> class Call>
constexpr auto kCalls = call_table<Call>(std::make_index_sequence<kArgumentVariants>{});

// By dispatch

constexpr std::array kTargetGuards{handle<GuardTarget<Dispatch::receiver>>, handle<GuardTarget<Dispatch::handle>>,
                                   handle<GuardTarget<Dispatch::static_member>>,
                                   handle<GuardTarget<Dispatch::special_member>>,
                                   handle<GuardTarget<Dispatch::virtual_member>>};

// The rest

// The instruction may have to stay as it is, so the handler to run comes back from the slow path.
void quicken_and_run(Instruction* pc, Slot* fp, Carried carried) {
  save_state(pc, fp, carried);
  const Handler quick = quicken_current_instruction(*pc);
  if (quick != nullptr) quick(pc, current_thread->stack.fp, {allowance.branches});
}

}  // namespace

#define PEEP_HANDLERS(name, Layout, variants, operands, ...) __VA_ARGS__,
constinit const std::span<const Handler> kHandlersByOp[kOpCount] = {PEEP_INSTRUCTIONS(PEEP_HANDLERS)};
#undef PEEP_HANDLERS

}  // namespace peep::vm
