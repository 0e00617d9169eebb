#pragma once

#include "vm/jdk/common/release.h"

namespace peep::vm {

const Release& jdk17();
std::span<const IntrinsicMethod> jdk17_intrinsics();

}  // namespace peep::vm
