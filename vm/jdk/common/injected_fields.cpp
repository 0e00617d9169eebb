#include "vm/jdk/common/injected_fields.h"

#include "vm/runtime/library.h"

namespace peep::vm {

constexpr Expectation::Kind kInjected = Expectation::Kind::injected_field;

// A dot keeps these names apart from any that a class file can declare.
const KnownField<int32_t> mirror_class_id{"java/lang/Class", "vm.classId", kInjected};
const KnownField<Object*> mirror_protection_domain{"java/lang/Class", "vm.protectionDomain", kInjected};
const KnownField<Object*> mirror_signers{"java/lang/Class", "vm.signers", kInjected};
const KnownField<int64_t> loader_address{"java/lang/ClassLoader", "vm.loader", kInjected};
const KnownField<int64_t> module_address{"java/lang/Module", "vm.module", kInjected};
const KnownField<int64_t> member_name_offset{"java/lang/invoke/MemberName", "vm.offset", kInjected};
const KnownField<int64_t> resolved_method_target{"java/lang/invoke/ResolvedMethodName", "vm.target", kInjected};
const KnownField<Object*> resolved_method_holder{"java/lang/invoke/ResolvedMethodName", "vm.holder", kInjected};

std::span<const Expectation* const> library::injected_fields() {
  static constexpr const Expectation* kFields[] = {
      &mirror_class_id, &mirror_protection_domain, &mirror_signers,         &loader_address,
      &module_address,  &member_name_offset,       &resolved_method_target, &resolved_method_holder};
  return kFields;
}

}  // namespace peep::vm
