// The values of a call's locals, in whatever code it runs.
#pragma once

#include <optional>

#include "vm/instruments/debugger/state/calls.h"

namespace peep::vm::debugger {

// Nothing if the collector has dropped it. Throws a Refusal if the slot has no value of that kind.
std::optional<Slot> read_local(const Call& call, const Actor& owner, uint32_t slot, Type type);

// Null in a static or a native method, and if it has been dropped.
Object* receiver_of(const Call& call, const Actor& owner);

// The register, which has no other use. Throws a Refusal if there is none such, or its type is not known to be this.
struct OwnRegister {
  Slot* address;
  std::string_view descriptor;
};
OwnRegister register_to_set(const Call& call, uint32_t slot, Type type);

}  // namespace peep::vm::debugger
