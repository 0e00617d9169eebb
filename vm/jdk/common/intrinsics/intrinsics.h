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
// The rest are Java methods that Peep treats as native: a call of one takes no backward branch, however much it does.
// That shows in BRANCH_COUNT, so docs/counters.md publishes their list, and a change to it needs a new version there.
std::span<const IntrinsicMethod> text_intrinsics();
std::span<const IntrinsicMethod> array_intrinsics();
std::span<const IntrinsicMethod> number_intrinsics();
std::span<const IntrinsicMethod> digest_intrinsics();
std::span<const IntrinsicMethod> cipher_intrinsics();

std::vector<Expectation> intrinsic_expectations(const Release& jdk);

}  // namespace peep::vm
