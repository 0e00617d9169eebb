#include "vm/instruments/debugger/stops/needs.h"

#include <algorithm>

#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/stops/requests.h"

namespace peep::vm::debugger {
namespace {

template <class IsWanted>
void add_bytecodes(const Body& body, Needs& needs, IsWanted is_wanted) {
  const Bytes code = body.code_attribute().bytecode;
  for (uint32_t bci = 0; bci < code.size();) {
    const Bytecode bytecode = decode(code, bci);
    if (is_wanted(bytecode)) needs.bcis.push_back(bci);
    bci += bytecode.length;
  }
}

// By name, since the reference may not have been resolved.
bool may_access(const EventRequest& request, const Body& body, const Bytecode& bytecode) {
  return is_field_access(bytecode.opcode) &&
         is_field_store(bytecode.opcode) == (request.kind == EventKind::field_modification) &&
         body.version.pool().member(bytecode.operand).name == request.field_name;
}

void add_needs(const EventRequest& request, const Body& body, Id method, Needs& needs) {
  if (request.step) {
    const Stride& step = *request.step;
    const bool may_enter = step.depth == Stride::Depth::into || step.origin.place.depth == 0;
    needs.is_everywhere |= std::ranges::binary_search(step.origin.methods, method) ||
                           (may_enter && request.admits_class(body.version.owner));
  } else if (request.kind == EventKind::breakpoint) {
    if (request.location->method == method) needs.bcis.push_back(request.location->bci);
  } else if (request.kind < EventKind::field_access || !request.admits_class(body.version.owner)) {
    return;
  } else if (request.field != 0) {
    add_bytecodes(body, needs, [&](const Bytecode& bytecode) { return may_access(request, body, bytecode); });
  } else if (request.kind == EventKind::method_entry) {
    needs.bcis.push_back(0);
  } else if (request.kind <= EventKind::method_exit_with_value) {
    add_bytecodes(body, needs, [](const Bytecode& each) { return is_return(each.opcode); });
  }
}

}  // namespace

bool Needs::has(uint16_t bci) const { return is_everywhere || std::ranges::binary_search(bcis, bci); }

bool Needs::covers(const Needs& other) const {
  return is_everywhere || (!other.is_everywhere && std::ranges::includes(bcis, other.bcis));
}

Needs needs_of(const Body& body) {
  Needs needs{.is_everywhere = awaits_any_moment};
  const Id method = id_of(body.method);
  if (awaited_moment.method == method) needs.bcis.push_back(awaited_moment.bci);
  for (const EventRequest& request : event_requests()) {
    if (request.count != 0) add_needs(request, body, method, needs);
  }
  std::ranges::sort(needs.bcis);
  needs.bcis.erase(std::unique(needs.bcis.begin(), needs.bcis.end()), needs.bcis.end());
  return needs;
}

}  // namespace peep::vm::debugger
