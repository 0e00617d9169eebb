#include "interp/handlers/common_operations.h"

namespace peep::vm {

Fusion fuse_after_control(std::span<const Handler> run) {
  return Family<ops::kCommonControl, ops::kCommon>::match(run);
}

}  // namespace peep::vm
