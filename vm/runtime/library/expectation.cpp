#include "vm/runtime/library/expectation.h"

namespace peep::vm {

bool Expectation::selects(const MemberInfo& member) const {
  switch (kind) {
    case Kind::field_pattern:
    case Kind::method_pattern:
      return matches_pattern(name, member.name) && matches_pattern(descriptor, member.descriptor);
    case Kind::builtin:
    case Kind::native_intrinsic:
      return member.is(acc::kNative) && member.name == name && (descriptor.empty() || member.descriptor == descriptor);
    case Kind::java_intrinsic:
      return !member.is(acc::kNative) && member.name == name && member.descriptor == descriptor;
    case Kind::method:
    case Kind::static_method:
      return member.name == name && member.descriptor == descriptor;
    default:
      return member.name == name;
  }
}

std::string_view Expectation::mismatch(const MemberInfo& member) const {
  const bool is_static = member.is(acc::kStatic);
  const std::string_view receiver = is_static ? std::string_view() : owner;
  constexpr std::string_view kOtherSignature = "has another signature than the C++ function";
  switch (kind) {
    case Kind::field:
    case Kind::injected_field:
    case Kind::static_field:
      if (!can_hold(descriptor, member.descriptor)) return "has another type";
      [[fallthrough]];
    case Kind::method:
    case Kind::static_method:
      if (is_static == (kind == Kind::static_field || kind == Kind::static_method)) return {};
      return is_static ? "is static" : "is not static";
    case Kind::builtin:
      return signature->fits(receiver, member.descriptor) ? "" : kOtherSignature;
    case Kind::native_intrinsic:
    case Kind::java_intrinsic:
      return signature->fits_wholly(receiver, member.descriptor) ? "" : kOtherSignature;
    default:
      return {};
  }
}

std::string Expectation::text() const {
  std::string text = dotted(owner);
  if (!name.empty()) text.append(".").append(name);
  if (descriptor.starts_with('(')) text.append(descriptor);
  return text;
}

}  // namespace peep::vm
