#include "interp/handlers/select.h"

namespace peep::vm {

Handler select::fused(std::span<const Handler> run) { return run[0]; }

}  // namespace peep::vm
