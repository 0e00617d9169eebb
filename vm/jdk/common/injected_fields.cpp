#include "vm/jdk/common/injected_fields.h"

#include "vm/jdk/common/release.h"
#include "vm/runtime/library.h"

namespace peep::vm {

const KnownField<int32_t> mirror_class_id{"java/lang/Class", "vm.classId", kInjected};
const KnownField<int64_t> loader_address{"java/lang/ClassLoader", "vm.loader", kInjected};
const KnownField<int64_t> module_address{"java/lang/Module", "vm.module", kInjected};
const KnownField<int64_t> member_name_offset{"java/lang/invoke/MemberName", "vm.offset", kInjected};
const KnownField<int64_t> resolved_method_target{"java/lang/invoke/ResolvedMethodName", "vm.target", kInjected};

std::span<const Expectation* const> library::injected_fields() {
  static const auto fields = [] {
    std::vector<const Expectation*> all{&mirror_class_id, &loader_address, &module_address, &member_name_offset,
                                        &resolved_method_target};
    for (const Expectation* own : release->injected_fields()) all.push_back(own);
    return all;
  }();
  return fields;
}

}  // namespace peep::vm
