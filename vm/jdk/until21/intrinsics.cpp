#include "vm/jdk/common/intrinsics/intrinsics.h"

#include "vm/jdk/until21/until21.h"
#include "vm/runtime/classes/mirror.h"

namespace peep::vm {
namespace {

bool mirror_is_array(Object& mirror) { return class_of_mirror(&mirror).is_array(); }
bool mirror_is_primitive(Object& mirror) { return class_of_mirror(&mirror).is_primitive(); }

constexpr IntrinsicMethod kIntrinsics[] = {
    {"java/lang/Class", "isArray", {}, kIntrinsic<mirror_is_array>},
    {"java/lang/Class", "isPrimitive", {}, kIntrinsic<mirror_is_primitive>},
};

}  // namespace

std::span<const IntrinsicMethod> until21::intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
