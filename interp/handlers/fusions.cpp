// The ends of loops, and the order in which all the families are tried.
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

}  // namespace

Fusion find_fusion(std::span<const Handler> run) {
  Fusion found = match_any<Family<kIncrement, kJumpBack, kBounds, or_fed(kBoundTests)>,
                           Family<kIncrement, kJumpBack, kLoopStarts>, Family<kJumpBack, kLoopStarts>>(run);
  if (!found) found = fuse_after_value(run);
  if (!found) found = fuse_after_control(run);
  if (!found) found = fuse_arithmetic(run);
  return found;
}

}  // namespace peep::vm
