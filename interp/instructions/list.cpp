#include "interp/instructions/list.h"

#include <algorithm>

namespace peep::vm {

bool is_handler_of(Op op, Handler handler) {
  const std::span<const Handler> handlers = kHandlersByOp[static_cast<size_t>(op)];
  return std::ranges::find(handlers, handler) != handlers.end();
}

std::optional<Form> identify(Handler handler) {
  for (size_t op = 0; op < kOpCount; ++op) {
    const std::span<const Handler> handlers = kHandlersByOp[op];
    const auto found = std::ranges::find(handlers, handler);
    if (found != handlers.end()) return Form(static_cast<Op>(op), found - handlers.begin());
  }
  return std::nullopt;
}

}  // namespace peep::vm
