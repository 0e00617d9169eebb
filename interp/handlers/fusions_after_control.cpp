#include "interp/handlers/common_operations.h"

namespace peep::vm {

Fusion fuse_after_control(std::span<const Handler> run) {
  return Family<or_fed(ops::kCommonControl),
                ops::kCommon | only_fed(AnyOf<ops::GetField<uint32_t>, ops::GetField<int8_t>, ops::Move,
                                              ops::CheckReceiver, ops::GuardReceiver, ops::Return>{})>::match(run);
}

}  // namespace peep::vm
