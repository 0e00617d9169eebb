// Calls from C++ into Java. They raise whatever the method throws, and other threads can run meanwhile.
#pragma once

#include <array>
#include <span>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library/known.h"
#include "vm/runtime/objects/handle.h"

namespace peep::vm {

// Runs exactly this method, after initialising its class if it is static. One slot per argument, receiver first.
// The arguments are safe from the collector from the moment of the call.
Slot call_with(Method& method, std::span<const Slot> arguments);

namespace detail {

// A reference is an Object*, an Array* or a Handle. A number must have the parameter's own Java type.
template <class Parameter, class Argument>
Slot pass_as(const Argument& argument) {
  if constexpr (kTypeOf<Parameter> == Type::reference) {
    const Parameter object = argument;
    return Slot::of(object);
  } else {
    static_assert(kTypeOf<Argument> == kTypeOf<Parameter>, "the argument has another type than the parameter");
    return Slot::of(argument);
  }
}

template <class Result, class... Types, class... Arguments>
Result call_as(const KnownMethod<Result(Types...)>& /*declared*/, Method& method, const Arguments&... arguments) {
  static_assert(sizeof...(Arguments) == sizeof...(Types), "the method takes another number of arguments");
  [[maybe_unused]] const Slot result =
      call_with(method, std::array<Slot, sizeof...(Types)>{pass_as<Types>(arguments)...});
  if constexpr (!std::is_void_v<Result>) return JavaType<Result>::from(result);
}

}  // namespace detail

// Handles among the arguments are read last, so one other argument may allocate.
template <class Function, class... Arguments>
auto call(const KnownMethod<Function>& method, const Arguments&... arguments) {
  return detail::call_as(method, *method, arguments...);
}

template <class Function, class... Arguments>
auto call_virtual(const KnownMethod<Function>& method, const Handle& receiver, const Arguments&... arguments) {
  return detail::call_as(method, select_method(receiver->cls(), *method), receiver, arguments...);
}

// `new`: initialises, allocates and runs the constructor. Objects among the arguments must be Handles.
template <class... Types, class... Arguments>
Object* construct(const KnownConstructor<Types...>& constructor, const Arguments&... arguments) {
  static_assert((!std::is_pointer_v<Arguments> && ...));
  Class& cls = *(*constructor).owner;
  initialize(cls);
  const Handle object(new_object(cls));
  call(constructor, object, arguments...);
  return object;
}

}  // namespace peep::vm
