#include "vm/jdk/common/intrinsics/intrinsics.h"

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

Expectation expectation_of(const IntrinsicMethod& known, bool is_native) {
  return {is_native ? Expectation::Kind::native_intrinsic : Expectation::Kind::java_intrinsic, known.owner, known.name,
          known.descriptor, known.intrinsic.signature};
}

}  // namespace

Handler library::intrinsic(const Method& method) {
  if (!method.owner->loader->is_boot()) return nullptr;
  const bool is_native = method.is(acc::kNative);
  for (const IntrinsicMethod& known : is_native ? native_intrinsics() : java_intrinsics()) {
    if (known.name != method.name || known.owner != method.owner->name) continue;
    const Expectation expectation = expectation_of(known, is_native);
    if (!expectation.selects(method)) continue;
    require_as_expected(expectation, &method);
    return known.intrinsic.handler;
  }
  return nullptr;
}

std::vector<Expectation> intrinsic_expectations() {
  std::vector<Expectation> expectations;
  for (const IntrinsicMethod& known : native_intrinsics()) expectations.push_back(expectation_of(known, true));
  for (const IntrinsicMethod& known : java_intrinsics()) expectations.push_back(expectation_of(known, false));
  return expectations;
}

}  // namespace peep::vm
