// Lets what C code calls be a plain function, with the types of vm/runtime/library/java_type.h in place of jobjects:
//
//   PEEP_EXPORT jobject JVM_GetClassInterfaces(JNIEnv* /*env*/, jclass cls) { return serve(interfaces_of, cls); }
#pragma once

#include <jni.h>

#include <type_traits>

#include "vm/host/jni/boundary.h"
#include "vm/host/jni/references.h"
#include "vm/runtime/calls/arguments.h"
#include "vm/runtime/exceptions/format_errors.h"

namespace peep::vm {
namespace detail {

template <class Parameter, class Argument>
decltype(auto) receive(Argument argument) {
  if constexpr (std::is_convertible_v<Argument, jobject> && !std::is_convertible_v<Parameter, jobject>) {
    return take_argument<Parameter>(Slot::of(from_jni(argument)));
  } else {
    return static_cast<Parameter>(argument);
  }
}

// Inlined, so that a function which the caller knows is called directly.
template <class Result, class... Parameters, class... Arguments>
[[gnu::always_inline]] inline auto call_converting(Result (*function)(Parameters...), Arguments... arguments) {
  if constexpr (std::is_convertible_v<Result, Object*>) {
    return to_local(function(receive<Parameters>(arguments)...));
  } else {
    return function(receive<Parameters>(arguments)...);
  }
}

}  // namespace detail

// Converts the arguments and the result, and leaves any exception pending.
template <class Result, class... Parameters, class... Arguments>
auto serve(Result (*function)(Parameters...), Arguments... arguments) {
  return guarded(
      [&] { return raising_format_errors([&] { return detail::call_converting(function, arguments...); }); });
}

}  // namespace peep::vm
