// Calls from C++ into Java. They raise whatever the method throws, and other threads can run meanwhile.
#pragma once

#include <array>
#include <span>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/heap/handle.h"
#include "vm/runtime/heap/heap.h"

namespace peep::vm {

// Runs exactly this method, after initialising its class if it is static. One slot per argument, receiver first.
// The arguments are safe from the collector from the moment of the call.
Slot call_with(Method& method, std::span<const Slot> arguments);

inline Slot to_slot(const Handle& handle) { return Slot::of(handle.get()); }
template <class T>
Slot to_slot(const T& value) {
  return Slot::of(value);
}

// Handles among the arguments are read last, so one other argument may allocate.
template <class... Arguments>
Slot call(Method& method, const Arguments&... arguments) {
  return call_with(method, std::array<Slot, sizeof...(Arguments)>{to_slot(arguments)...});
}

template <class... Arguments>
Slot call_virtual(Method& method, const Handle& receiver, const Arguments&... arguments) {
  return call(select_method(receiver->cls(), method), receiver, arguments...);
}

// `new`: initialises, allocates and runs the constructor. Objects among the arguments must be Handles.
template <class... Arguments>
Object* construct(Method& constructor, const Arguments&... arguments) {
  static_assert((!std::is_pointer_v<Arguments> && ...));
  initialize(*constructor.owner);
  const Handle object(new_object(*constructor.owner));
  call(constructor, object, arguments...);
  return object;
}

}  // namespace peep::vm
