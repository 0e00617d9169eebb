// Native methods that the VM binds by name and calls without JNI: those that no JDK library supplies, those that
// block, and those too hot for JNI. Write one as a plain function, the receiver first:
//
//   bool is_instance_of(Class& self, Object* object) { ... }
//   builtin<is_instance_of>("isInstance")
//
// Parameters are primitives (bool, int8_t, char16_t, ...), Object*, Array*, `const Handle&`, or Class& for a
// java.lang.Class, which raises NullPointerException for null.
#pragma once

#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/handle.h"

namespace peep::vm {

struct BuiltinMethod {
  std::string_view name;
  std::string_view descriptor;  // needed only to tell overloads apart
  Builtin function;
};

// Define one at namespace scope for each class that has builtins.
struct BuiltinClass {
  BuiltinClass(std::string_view class_name, std::span<const BuiltinMethod> builtins);

  std::string_view name;
  std::span<const BuiltinMethod> methods;
  const BuiltinClass* next;
};

// Null if the VM has none for this method.
Builtin find_builtin(const Method& method);

namespace detail {

template <class Parameter>
decltype(auto) unpack(Slot slot) {
  if constexpr (std::is_same_v<Parameter, Class&>) {
    return class_of_mirror(non_null(slot.as<Object*>()));
  } else if constexpr (std::is_same_v<Parameter, const Handle&>) {
    return Handle(slot.as<Object*>());
  } else {
    return slot.as<Parameter>();
  }
}

template <class Result, class... Parameters, size_t... Index>
Slot apply(Result (*function)(Parameters...), [[maybe_unused]] const Slot* arguments,
           std::index_sequence<Index...> /*unused*/) {
  if constexpr (std::is_void_v<Result>) {
    function(unpack<Parameters>(arguments[Index])...);
    return {};
  } else {
    return Slot::of(function(unpack<Parameters>(arguments[Index])...));
  }
}

template <class Result, class... Parameters>
constexpr auto indices_for(Result (* /*unused*/)(Parameters...)) {
  return std::index_sequence_for<Parameters...>{};
}

}  // namespace detail

template <auto Function>
constexpr BuiltinMethod builtin(std::string_view name, std::string_view descriptor = {}) {
  return {name, descriptor,
          [](const Slot* arguments) { return detail::apply(Function, arguments, detail::indices_for(Function)); }};
}

// For registerNatives and its like. A function may leave out trailing parameters that it ignores.
inline void do_nothing() {}

}  // namespace peep::vm
