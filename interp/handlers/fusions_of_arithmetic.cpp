#include "interp/handlers/common_operations.h"

namespace peep::vm {

Fusion fuse_arithmetic(std::span<const Handler> run) {
  using namespace ops;
  return match_any<Family<or_fed(kIntWork), or_fed(kIntWork)>,
                   Family<or_fed(kLongWork), or_fed(kLongWork | kLongZeroTests)>,
                   Family<or_fed(kDoubleWork), or_fed(kDoubleWork)>>(run);
}

}  // namespace peep::vm
