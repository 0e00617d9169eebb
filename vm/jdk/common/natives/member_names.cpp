#include "vm/jdk/common/natives/member_names.h"

#include "vm/jdk/common/annotations.h"
#include "vm/jdk/common/injected_fields.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/handle_targets.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

using enum ReferenceKind;

// MemberName.flags: the modifiers, these, kCallerSensitive and the reference kind.
constexpr int32_t kIsMethod = 0x10000, kIsConstructor = 0x20000, kIsField = 0x40000, kTrustedFinal = 0x200000;
constexpr int32_t kKindShift = 24, kKindMask = 0xF;

constexpr const char* kMemberName = "java/lang/invoke/MemberName";
const KnownField<Object*> member_class{kMemberName, "clazz"};
const KnownField<Object*> member_name{kMemberName, "name"};
const KnownField<Object*> member_type{kMemberName, "type"};
const KnownField<int32_t> member_flags{kMemberName, "flags"};
const KnownClass resolved_method_class{"java/lang/invoke/ResolvedMethodName"};
const KnownField<Object*> method_type_result{"java/lang/invoke/MethodType", "rtype"};
const KnownField<Array*> method_type_parameters{"java/lang/invoke/MethodType", "ptypes", "[L"};
const KnownField<Object*> call_site_target{"java/lang/invoke/CallSite", "target"};

int32_t kind_flags(ReferenceKind kind) { return static_cast<int32_t>(kind) << kKindShift; }

ReferenceKind kind_of(Object* member) {
  return static_cast<ReferenceKind>(member->get(member_flags) >> kKindShift & kKindMask);
}

// How a call that names the method's own class is dispatched.
ReferenceKind natural_kind(const Method& method) {
  if (method.is(acc::kStatic)) return invoke_static;
  if (method.is_constructor() || is_monomorphic(method)) return invoke_special;
  return method.owner->is_interface() ? invoke_interface : invoke_virtual;
}

void set_target(const Handle& resolved, Method& method) {
  resolved.set(resolved_method_target, reinterpret_cast<int64_t>(&method));
  resolved.set(release->facts.resolved_method_holder, mirror_of(*method.owner));
}

void fill_with_method(const Handle& member, Method& method, ReferenceKind kind, Class& holder) {
  member.set(member_name_method, new_resolved_method(method));
  member.set(member_class, mirror_of(holder));
  member.set(member_flags, modifiers_of(method) | kind_flags(kind) |
                               (method.is_constructor() ? kIsConstructor : kIsMethod) |
                               (caller_sensitive.is_on(method) ? kCallerSensitive : 0));
}

void fill_with_field(const Handle& member, const Field& field, bool is_setter) {
  const ReferenceKind getter = field.is(acc::kStatic) ? get_static : get_field;
  const ReferenceKind setter = field.is(acc::kStatic) ? put_static : put_field;
  member.set(member_name_offset, unsafe_offset_of(field));
  member.set(member_class, mirror_of(*field.owner));
  member.set(member_flags, modifiers_of(field) | kind_flags(is_setter ? setter : getter) | kIsField |
                               (is_trusted_final(field) ? kTrustedFinal : 0));
}

void init_from_reflected(const Handle& member, const Handle& reflected) {
  if (is_reflected_field(reflected)) {
    fill_with_field(member, library::field_of_reflected(reflected), false);
    return;
  }
  // The library notices that a signature-polymorphic method was left out, and makes an invoker for it.
  Method& method = library::method_of_reflected(reflected);
  if (!is_signature_polymorphic(*method.owner, method.name)) fill_member_name(member, method);
}

// Only a stack frame's MemberName comes without these.
void expand(const Handle& member) {
  if (member->get(member_name_method) == nullptr) raise(errors::kInternal, "nothing to expand");
  const Method& method = method_of_member_name(member);
  if (member->get(member_name) == nullptr) member.set(member_name, intern(method.name));
  if (member->get(member_type) == nullptr) member.set(member_type, new_string(method.descriptor));
}

// The type is a descriptor already, a field's Class or a MethodType.
std::string descriptor_of(Object* type) {
  if (is_instance(type, *string_class)) return string_text(type);
  if (is_instance(type, *class_class)) return class_of_mirror(type).descriptor();
  Array* parameters = type->get(method_type_parameters);
  std::string descriptor = "(";
  for (int32_t index = 0; index < parameters->length; ++index) descriptor += descriptor_of(parameters->at(index));
  return descriptor + ")" + descriptor_of(type->get(method_type_result));
}

void fill_with_call(const Handle& member, Class* caller, Class& named, const NameAndType& wanted) {
  const ReferenceKind kind = kind_of(member);
  Method& method = resolve_handle_method(caller, kind, named, wanted);
  if (kind == invoke_special) {
    fill_with_method(member, method, invoke_special, *method.owner);
  } else if (kind == invoke_virtual && method.owner->is_interface()) {
    // A virtual call's holder must be a class, and it selects as one that names that class would.
    fill_with_method(member, method, invoke_virtual, named);
    set_target(Handle(member->get(member_name_method)), as_member_of(named, method));
  } else {
    fill_member_name(member, method);
  }
}

// A speculative lookup is routine, so its miss builds no exception.
Object* resolve(const Handle& member, const Handle& caller, int32_t /*lookup_modes*/, bool is_speculative) {
  const Handle mirror(member->get(member_class));
  if (mirror == nullptr || member->get(member_name) == nullptr || member->get(member_type) == nullptr) {
    raise(errors::kIllegalArgument, "nothing to resolve");
  }
  const std::string name = string_text(member->get(member_name));
  const std::string descriptor = descriptor_of(member->get(member_type));
  Class& named = class_with_members_of(class_of_mirror(mirror));
  Class* const from = caller == nullptr ? nullptr : &class_of_mirror(caller);

  if ((member->get(member_flags) & kIsField) != 0) {
    if (is_speculative && lookup_field(named, name, descriptor) == nullptr) return nullptr;
    const bool is_setter = kind_of(member) == put_field || kind_of(member) == put_static;
    fill_with_field(member, resolve_handle_field(from, named, {name, descriptor}), is_setter);
  } else {
    if (is_speculative && lookup_method(named, name, descriptor) == nullptr) return nullptr;
    fill_with_call(member, from, named, {name, descriptor});
  }
  return member;
}

int64_t field_offset(Object* member) { return member->get(member_name_offset); }
Object* static_field_base(Object* member) { return member->get(member_class); }

// For the library's assertions: an index that is negative just when the call needs no dispatch, and the target.
Array* vm_info(const Handle& member) {
  const bool is_field = (member->get(member_flags) & kIsField) != 0;
  const bool has_index = is_field || kind_of(member) == invoke_virtual || kind_of(member) == invoke_interface;
  const Handle info(new_array_of(*object_class, 2));
  info.put(0, box(Type::j, Slot::of<int64_t>(has_index ? field_offset(member) : -1)));
  info.put(1, is_field ? static_field_base(member) : member.get());
  return info.array();
}

// Also for assertions, which compare the constants that the VM names with the library's.
int32_t no_named_constant() { return 0; }

// No code depends on a call site's target, so there is nothing to invalidate.
void set_call_site_target(Object* site, Object* target) {
  events::overwriting(site->get(call_site_target));
  site->set(call_site_target, target);
}

Object* refuse_invoke() { raise(errors::kUnsupportedOperation, "MethodHandle.invoke cannot be invoked reflectively"); }
Object* refuse_invoke_exact() {
  raise(errors::kUnsupportedOperation, "MethodHandle.invokeExact cannot be invoked reflectively");
}

// getMembers has no caller, and copyOutBootstrapArguments serves a form of linkage that Peep never asks for.
constexpr BuiltinMethod kNatives[] = {
    builtin<do_nothing>("registerNatives"),
    builtin<init_from_reflected>("init"),
    builtin<expand>("expand"),
    builtin<resolve>("resolve"),
    builtin<field_offset>("objectFieldOffset"),
    builtin<field_offset>("staticFieldOffset"),
    builtin<static_field_base>("staticFieldBase"),
    builtin<vm_info>("getMemberVMInfo"),
    builtin<no_named_constant>("getNamedCon"),
    builtin<set_call_site_target>("setCallSiteTargetNormal"),
    builtin<set_call_site_target>("setCallSiteTargetVolatile"),
};
// Bytecode never reaches these two as methods: each call is linked to an adapter.
constexpr BuiltinMethod kInvokers[] = {builtin<refuse_invoke>("invoke"), builtin<refuse_invoke_exact>("invokeExact")};

const BuiltinClass natives_builtins("java/lang/invoke/MethodHandleNatives", kNatives);
const BuiltinClass invoker_builtins("java/lang/invoke/MethodHandle", kInvokers);

}  // namespace

Object* new_resolved_method(Method& method) {
  const Handle resolved(new_object(*resolved_method_class));
  set_target(resolved, method);
  return resolved;
}

void fill_member_name(const Handle& member_name, Method& method) {
  fill_with_method(member_name, method, natural_kind(method), *method.owner);
}

}  // namespace peep::vm
