#include "vm/runtime/library/invoke.h"

#include "vm/classfile/names.h"
#include "vm/jdk/common/patterns.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/mirror.h"

namespace peep::vm {
namespace {

const KnownClass method_handle_class{names::kMethodHandle};
const KnownClass variable_handle_class{"java/lang/invoke/VarHandle"};

struct LinkerMethod {
  library::Linker linker;
  MethodPattern method;
};

const LinkerMethod linker_methods[] = {
    {library::Linker::basic, {names::kMethodHandle, "invokeBasic"}},
    {library::Linker::to_static, {names::kMethodHandle, "linkToStatic"}},
    {library::Linker::to_special, {names::kMethodHandle, "linkToSpecial"}},
    {library::Linker::to_virtual, {names::kMethodHandle, "linkToVirtual"}},
    {library::Linker::to_virtual, {names::kMethodHandle, "linkToInterface"}},
    {library::Linker::to_native, {names::kMethodHandle, "linkToNative"}},
};

constexpr std::string_view kHandleNatives = "java/lang/invoke/MethodHandleNatives";
const KnownMethod<Object*(Object* result, Object* parameters)> find_method_type{
    kHandleNatives, "findMethodHandleType", "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;"};
const KnownMethod<Object*(Object* caller, int32_t kind, Object* owner, Object* name, Object* type)> link_handle{
    kHandleNatives, "linkMethodHandleConstant",
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;"};
const KnownMethod<Object*(Object* caller, int32_t kind, Object* owner, Object* name, Object* type, Object* appendix)>
    link_method{kHandleNatives, "linkMethod",
                "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)"
                "Ljava/lang/invoke/MemberName;"};

}  // namespace

const KnownField<Object*> handle_form{names::kMethodHandle, "form"};
const KnownField<Object*> form_entry{"java/lang/invoke/LambdaForm", "vmentry"};
const KnownField<Object*> member_name_method{"java/lang/invoke/MemberName", "method"};

const KnownClass* library::polymorphic_class(std::string_view name) {
  if (name == method_handle_class.internal_name()) return &method_handle_class;
  return name == variable_handle_class.internal_name() ? &variable_handle_class : nullptr;
}

library::Linker library::linker_of(const Class& cls, std::string_view method_name) {
  if (!method_handle_class.is(cls)) return Linker::none;
  for (const auto& [linker, method] : linker_methods) {
    if (method.name == method_name) return linker;
  }
  return Linker::none;
}

bool library::is_always_visible(std::string_view package) {
  return package == "java/lang" || package == "java/lang/invoke";
}

Object* library::method_type(Class& result, const Handle& parameter_mirrors) {
  return call(find_method_type, mirror_of(result), parameter_mirrors);
}

Object* library::method_handle(const NamedMember& member) {
  return call(link_handle, member.caller, static_cast<int32_t>(member.kind), member.owner, member.name, member.type);
}

Object* library::polymorphic_call_adapter(const NamedMember& member, const Handle& appendix) {
  return call(link_method, member.caller, static_cast<int32_t>(member.kind), member.owner, member.name, member.type,
              appendix);
}

}  // namespace peep::vm
