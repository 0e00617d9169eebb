#include "interp/handlers/common_operations.h"

namespace peep::vm {

Fusion fuse_after_value(std::span<const Handler> run) {
  return Family<or_fed(ops::kCommonValues), or_fed(ops::kCommon)>::match(run);
}

}  // namespace peep::vm
