// Native methods that the VM binds by name and calls without JNI: those that no JDK library supplies, those that
// block, and those too hot for JNI. Write one as a plain function, the receiver first:
//
//   bool is_instance_of(Class& self, Object* object) { ... }
//   builtin<is_instance_of>("isInstance")
//
// library/java_type.h has the types that it may use. They are checked against the method's descriptor when it is bound.
//
// Only a void builtin may return with its thread blocked, since nothing would keep a result until the thread wakes.
// Any other must call `give_way` itself.
//
// A builtin is bound in whichever JDK has its method, so those that differ by JDK must differ in name or descriptor.
#pragma once

#include <cassert>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "vm/runtime/calls/arguments.h"
#include "vm/runtime/library/expectation.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

struct BuiltinMethod {
  std::string_view name;
  std::string_view descriptor;  // needed only to tell overloads apart
  const Signature* signature;
  Builtin function;
};

// Define one at namespace scope for each class that has builtins.
struct BuiltinClass {
  BuiltinClass(ClassName class_name, std::span<const BuiltinMethod> builtins);

  ClassName name;
  std::span<const BuiltinMethod> methods;
  const BuiltinClass* next;
};

// Null if the VM has none for this method.
Builtin find_builtin(const Method& method);

std::vector<Expectation> builtin_expectations();

namespace detail {

template <auto Function>
struct BuiltinOf;

template <class Result, class... Types, Result (*Function)(Types...)>
struct BuiltinOf<Function> {
  static constexpr const Signature* signature = &kSignature<Result, Types...>;

  static Slot run(const Slot* arguments) { return apply(arguments, std::index_sequence_for<Types...>{}); }

  template <size_t... kIndex>
  static Slot apply([[maybe_unused]] const Slot* arguments, std::index_sequence<kIndex...> /*unused*/) {
    if constexpr (std::is_void_v<Result>) {
      Function(take_argument<Types>(arguments[kIndex])...);
      return {};
    } else {
      const Slot result = Slot::of(Function(take_argument<Types>(arguments[kIndex])...));
      assert(current_thread->state == Thread::State::runnable && "only a void builtin may block");
      return result;
    }
  }
};

}  // namespace detail

template <auto Function>
constexpr BuiltinMethod builtin(std::string_view name, std::string_view descriptor = {}) {
  return {name, descriptor, detail::BuiltinOf<Function>::signature, detail::BuiltinOf<Function>::run};
}

// For registerNatives and its like. A function may leave out trailing parameters that it ignores.
inline void do_nothing() {}

}  // namespace peep::vm
