// The operations that are worth fusing: those at the top of counts taken over a compiler, a database, a JavaScript
// engine, a search library, a JSON library, a compressor and programs/bench.
#pragma once

#include "interp/handlers/fed_operations.h"

namespace peep::vm::ops {

template <class T, class Function>
using OfRegisters = Binary<T, Function, FromRegister>;
template <class T, class Function>
using WithConstant = Binary<T, Function, FromConstant>;

template <class T, Comparand kRight, Condition... kConditions>
constexpr AnyOf<Branch<T, kConditions, kRight, false>...> kBranches;

template <class T, Comparand kRight>
constexpr auto kEveryBranch = kBranches<T, kRight, Condition::equal, Condition::not_equal, Condition::less,
                                        Condition::greater_or_equal, Condition::greater, Condition::less_or_equal>;

template <class... Types>
constexpr AnyOf<GetElement<Types, FromRegister>...> kElementLoads;
template <class... Types>
constexpr AnyOf<PutElement<Types, FromRegister>...> kElementStores;

using Increment = WithConstant<Int, Add>;

constexpr auto kCommonValues =
    AnyOf<GetField<uint32_t>, GetField<int8_t>, GetField<uint64_t>, GetStatic<uint32_t>, ArrayLength, Constant<Int>,
          Move, Increment, OfRegisters<Int, Add>, OfRegisters<Int, Subtract>, WithConstant<Int, And>,
          PutField<uint32_t>, PutField<Ref>, PutField<uint64_t>, New, Convert<int32_t, int64_t>,
          Shift<Int, false, FromConstant>>{} |
    kElementLoads<int8_t, uint8_t, uint16_t, uint32_t>;

constexpr auto kCommonControl =
    AnyOf<Jump<false>, Charge, CheckReceiver, GuardReceiver, GuardTarget<Dispatch::handle>, CheckCast<ByDisplay>,
          CheckCast<ByCache>, InstanceOf<ByDisplay>, InstanceOf<ByCache>>{} |
    kBranches<int32_t, Comparand::zero, Condition::equal, Condition::not_equal, Condition::less,
              Condition::greater_or_equal, Condition::less_or_equal> |
    kEveryBranch<int32_t, Comparand::in_register> |
    kBranches<int32_t, Comparand::constant, Condition::equal, Condition::not_equal, Condition::less,
              Condition::greater_or_equal>;

// These are fused only with what comes before them.
constexpr auto kCommonEnds =
    AnyOf<Return, ReturnVoid, Jump<true>, CallStatic<1>, CallStatic<2>, CallDirect<1>, CallDirect<2>, CallDirect<3>,
          CallMonomorphic<1>, CallMonomorphic<2>, CallMegamorphic<1>, CallMegamorphic<2>,
          GuardTarget<Dispatch::receiver>, GuardTarget<Dispatch::static_member>, TableSwitch>{} |
    kElementLoads<uint64_t> | kElementStores<int8_t, uint16_t, uint32_t>;

constexpr auto kCommon = kCommonValues | kCommonControl | kCommonEnds;

template <class Unsigned, class Signed = std::make_signed_t<Unsigned>>
constexpr auto kIntegerWork =
    AnyOf<OfRegisters<Unsigned, Add>, WithConstant<Unsigned, Add>, OfRegisters<Unsigned, Subtract>,
          OfRegisters<Unsigned, Multiply>, WithConstant<Unsigned, Multiply>, OfRegisters<Unsigned, And>,
          WithConstant<Unsigned, And>, OfRegisters<Unsigned, Or>, OfRegisters<Unsigned, Xor>,
          Shift<Unsigned, true, FromConstant>, Shift<Unsigned, false, FromConstant>, Shift<Signed, false, FromConstant>,
          DivideByConstant<Signed, true>, GetField<Unsigned>, Convert<int32_t, int64_t>>{} |
    kElementLoads<Unsigned> | kElementStores<Unsigned>;

constexpr auto kIntWork = kIntegerWork<Int> | AnyOf<Convert<int32_t, uint16_t>, Convert<int32_t, int8_t>>{};
constexpr auto kLongWork = kIntegerWork<Long> | AnyOf<Convert<int64_t, int32_t>>{};
constexpr auto kLongZeroTests = kBranches<int64_t, Comparand::constant, Condition::equal, Condition::not_equal>;

constexpr auto kDoubleWork =
    AnyOf<OfRegisters<double, Add>, OfRegisters<double, Subtract>, OfRegisters<double, Multiply>,
          OfRegisters<double, Divide>, WithConstant<double, Add>, WithConstant<double, Multiply>,
          Convert<int32_t, double>, GetField<uint64_t>, PutField<uint64_t>>{} |
    kElementLoads<uint64_t> | kElementStores<uint64_t>;

}  // namespace peep::vm::ops

namespace peep::vm {

// Each is empty if none of its families matches. They are apart only so that they compile side by side.
Fusion fuse_after_value(std::span<const Handler> run);
Fusion fuse_after_control(std::span<const Handler> run);
Fusion fuse_arithmetic(std::span<const Handler> run);

}  // namespace peep::vm
