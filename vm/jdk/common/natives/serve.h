// Lets a JVM_* export be a plain function of the kind that vm/runtime/calls/builtin.h describes:
//
//   PEEP_EXPORT jobject JVM_GetClassInterfaces(JNIEnv* /*env*/, jclass cls) { return serve(interfaces_of, cls); }
#pragma once

#include <jni.h>

#include <type_traits>

#include "vm/host/jni/boundary.h"
#include "vm/host/jni/references.h"
#include "vm/runtime/exceptions/format_errors.h"

namespace peep::vm {
namespace detail {

template <class Parameter, class Argument>
decltype(auto) receive(Argument argument) {
  if constexpr (std::is_same_v<Parameter, Class&>) {
    return class_of_mirror(non_null(from_jni(argument)));
  } else if constexpr (std::is_same_v<Parameter, const Handle&>) {
    return Handle(from_jni(argument));
  } else if constexpr (std::is_convertible_v<Argument, jobject>) {
    return static_cast<Parameter>(from_jni(argument));
  } else {
    return static_cast<Parameter>(argument);
  }
}

}  // namespace detail

// Converts the arguments and the result, and leaves any exception pending.
template <class Result, class... Parameters, class... Arguments>
auto serve(Result (*function)(Parameters...), Arguments... arguments) {
  const auto run = [&] { return function(detail::receive<Parameters>(arguments)...); };
  return guarded([&] {
    if constexpr (std::is_pointer_v<Result>) {
      return to_local(raising_format_errors(run));
    } else {
      return raising_format_errors(run);
    }
  });
}

}  // namespace peep::vm
