#pragma once

#include <span>
#include <string_view>

#include "interp/handlers/intrinsic.h"

namespace peep::vm {

struct IntrinsicMethod {
  std::string_view owner, name, descriptor;  // a native method needs no descriptor
  Handler handler;
};

// The Java methods that Peep treats as native.
std::span<const IntrinsicMethod> java_intrinsics();

}  // namespace peep::vm
