#include "vm/classes/dynamic.h"

#include <optional>
#include <vector>

#include "vm/calls/call.h"
#include "vm/classes/access.h"
#include "vm/classes/loader.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions/format_errors.h"
#include "vm/heap/arrays.h"
#include "vm/threads/fiber.h"
#include "vm/threads/thread.h"

namespace peep::vm {
namespace {

constexpr const char* kNatives = "java/lang/invoke/MethodHandleNatives";
constinit KnownMethod method_type_upcall{kNatives, "findMethodHandleType"};
constinit KnownMethod method_handle_upcall{kNatives, "linkMethodHandleConstant"};
constinit KnownMethod call_site_upcall{kNatives, "linkCallSite"};
constinit KnownMethod dynamic_constant_upcall{kNatives, "linkDynamicConstant"};
constinit KnownMethod polymorphic_call_upcall{kNatives, "linkMethod"};

// An entry of BootstrapMethods, as constant pool indices.
struct Bootstrap {
  uint16_t method;
  std::vector<uint16_t> arguments;
};

Bootstrap read_bootstrap(const Class& cls, unsigned index) {
  ByteReader reader(cls.file.attribute("BootstrapMethods").value_or(Bytes{}));
  reader.u2();
  for (unsigned skipped = 0; skipped < index; ++skipped) {
    reader.u2();
    reader.take(size_t{2} * reader.u2());
  }
  Bootstrap bootstrap{reader.u2(), std::vector<uint16_t>(reader.u2())};
  for (uint16_t& argument : bootstrap.arguments) argument = reader.u2();
  return bootstrap;
}

Object* constant_at(Class& from, unsigned index) { return object_at(*resolve_constant(from, index)); }

// Null for none, and a lone argument as itself where that is unambiguous: the library's quickest paths.
Object* static_arguments(Class& from, const std::vector<uint16_t>& indices) {
  if (indices.empty()) return nullptr;
  if (indices.size() == 1) {
    Object* only = constant_at(from, indices[0]);
    if (only != nullptr && !only->cls().is_array()) return only;
  }
  return new_array_from(*object_class, indices, [&](unsigned index) { return constant_at(from, index); });
}

// A MethodType or a Class, according to the descriptor.
Object* type_object(Class& from, std::string_view descriptor) {
  if (descriptor.starts_with('(')) return new_method_type(from, descriptor);
  Class& type = load_descriptor(*from.loader, descriptor);
  check_access(from, type);
  return mirror_of(type);
}

// Resolves the parts of a dynamic constant or call site, and has the library run its bootstrap method.
template <class... Extra>
Object* run_bootstrap(Method& upcall, Class& from, unsigned index, const Extra&... extra) {
  const DynamicRef dynamic = from.pool().dynamic(index);
  const Bootstrap bootstrap = raising_format_errors([&] { return read_bootstrap(from, dynamic.bootstrap_index); });
  const Handle caller(mirror_of(from));
  const Handle method(constant_at(from, bootstrap.method));
  const Handle name(intern(dynamic.name));
  const Handle type(type_object(from, dynamic.descriptor));
  const Handle arguments(static_arguments(from, bootstrap.arguments));
  return call(upcall, caller, index, method, name, type, arguments, extra...).template as<Object*>();
}

std::optional<LinkedCall> earlier_outcome(Class& from, uint32_t key) {
  if (const auto found = from.linked_calls.find(key); found != from.linked_calls.end()) return found->second;
  raise_remembered_error(from, key);
  return std::nullopt;
}

// `upcall` takes an array in which to leave the appendix, and returns the adapter's MemberName. Other threads can
// link the same call meanwhile, and whichever finishes first decides for all (JVMS 5.4.3).
template <class Upcall>
LinkedCall link_once(Class& from, uint32_t key, Upcall upcall) {
  if (const std::optional<LinkedCall> linked = earlier_outcome(from, key)) return *linked;
  const Handle appendix(new_array_of(*object_class, 1));
  Handle adapter;
  if (!attempt([&] { adapter = upcall(appendix); })) {
    const Handle error(take_exception());
    if (const std::optional<LinkedCall> linked = earlier_outcome(from, key)) return *linked;
    current_thread->exception = gc::ref_of(error.get());
    remember_error(from, key);
  }
  if (const std::optional<LinkedCall> linked = earlier_outcome(from, key)) return *linked;
  from.keep(adapter);
  return from.linked_calls[key] = {&method_of_member_name(adapter), from.keep(appendix.array()->at(0))};
}

}  // namespace

LinkedCall link_call_site(Method& caller, unsigned bci, unsigned index) {
  Class& from = *caller.owner;
  const auto key = static_cast<uint32_t>(&caller - from.methods.data() + 1) << 16 | bci;
  return link_once(from, key,
                   [&](const Handle& appendix) { return run_bootstrap(*call_site_upcall, from, index, appendix); });
}

LinkedCall link_polymorphic_call(Class& from, unsigned index) {
  return link_once(from, index, [&](const Handle& appendix) {
    const MemberRef member = from.pool().member(index);
    const Handle caller(mirror_of(from));
    const Handle owner(mirror_of(resolve_class(from, member.class_index)));
    const Handle name(intern(member.name));
    const Handle type(new_method_type(from, member.descriptor));
    const auto kind = static_cast<int32_t>(ReferenceKind::invoke_virtual);
    return call(*polymorphic_call_upcall, caller, kind, owner, name, type, appendix).as<Object*>();
  });
}

Object* new_method_type(Class& from, std::string_view descriptor) {
  const std::vector<Class*> types = load_parameter_types(*from.loader, descriptor);
  for (Class* type : types) check_access(from, *type);
  const Handle parameters(new_mirror_array(types));
  const Handle result(type_object(from, return_descriptor(descriptor)));
  return call(*method_type_upcall, result, parameters).as<Object*>();
}

Object* link_method_handle(Class& from, unsigned index) {
  const MethodHandleRef handle = from.pool().method_handle(index);
  const MemberRef member = from.pool().member(handle.member_index);
  const Handle caller(mirror_of(from));
  const Handle owner(mirror_of(resolve_class(from, member.class_index)));
  const Handle name(intern(member.name));
  const Handle type(type_object(from, member.descriptor));
  return call(*method_handle_upcall, caller, static_cast<int32_t>(handle.kind), owner, name, type).as<Object*>();
}

Object* link_dynamic_constant(Class& from, unsigned index) {
  check_native_stack();  // a constant can be its own argument
  return run_bootstrap(*dynamic_constant_upcall, from, index);
}

}  // namespace peep::vm
