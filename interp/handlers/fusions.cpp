// The ends of loops and the arithmetic of each type, and the order in which all the families are tried.
#include "interp/handlers/common_operations.h"

namespace peep::vm {
namespace {

using namespace ops;

constexpr AnyOf<Increment> kIncrement;
constexpr AnyOf<Jump<true>> kJumpBack;
constexpr auto kIntTests = kEveryBranch<int32_t, Comparand::in_register> | kEveryBranch<int32_t, Comparand::constant> |
                           kEveryBranch<int32_t, Comparand::zero>;
constexpr auto kLongTests = kEveryBranch<int64_t, Comparand::in_register> | kEveryBranch<int64_t, Comparand::constant>;
constexpr auto kLoopStarts = kIntTests | kLongTests | AnyOf<GetField<uint32_t>, ArrayLength, GuardReceiver>{};
constexpr AnyOf<GetField<uint32_t>, ArrayLength> kBounds;
constexpr auto kBoundTests =
    kBranches<int32_t, Comparand::in_register, Condition::greater_or_equal, Condition::greater>;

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

}  // namespace

Fusion find_fusion(std::span<const Handler> run) {
  Fusion found = match_any<Family<kIncrement, kJumpBack, kBounds, kBoundTests>,
                           Family<kIncrement, kJumpBack, kLoopStarts>, Family<kJumpBack, kLoopStarts>>(run);
  if (!found) found = fuse_after_value(run);
  if (!found) found = fuse_after_control(run);
  if (!found) {
    found = match_any<Family<kIntWork, kIntWork>, Family<kLongWork, kLongWork | kLongZeroTests>,
                      Family<kDoubleWork, kDoubleWork>>(run);
  }
  return found;
}

}  // namespace peep::vm
