// The JDK's methods that interp/handlers/intrinsic.h does at the call site.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "interp/handlers/intrinsic.h"
#include "vm/runtime/library/expectation.h"

namespace peep::vm {

class Release;

struct IntrinsicMethod {
  std::string_view owner, name, descriptor;  // only a Java method has a descriptor
  Intrinsic intrinsic;
};

// Those of every JDK. A Release adds its own.
std::span<const IntrinsicMethod> native_intrinsics();
// The Java methods that Peep treats as native.
std::span<const IntrinsicMethod> java_intrinsics();

std::vector<Expectation> intrinsic_expectations(const Release& jdk);

}  // namespace peep::vm
