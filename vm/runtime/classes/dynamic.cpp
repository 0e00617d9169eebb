#include "vm/runtime/classes/dynamic.h"

#include <fmt/core.h>

#include <optional>
#include <vector>

#include "vm/classfile/bootstrap.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/handle_targets.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/format_errors.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

Object* constant_at(ClassVersion& from, unsigned index) { return object_at(*resolve_constant(from, index)); }

// Null for none, and a lone argument as itself where that is unambiguous: the library's quickest paths.
Object* static_arguments(ClassVersion& from, const std::vector<uint16_t>& indices) {
  if (indices.empty()) return nullptr;
  if (indices.size() == 1) {
    Object* only = constant_at(from, indices[0]);
    if (only != nullptr && !only->cls().is_array()) return only;
  }
  return new_array_from(*object_class, indices, [&](unsigned index) { return constant_at(from, index); });
}

// Null unless the descriptor is that of a public class that every loader sees, an array of one, or a primitive.
Class* always_visible_type(std::string_view descriptor) {
  if (descriptor.back() != ';') return &load_descriptor(*object_class, descriptor);
  const size_t start = descriptor.find('L') + 1;
  const std::string_view name = descriptor.substr(start, descriptor.size() - start - 1);
  const std::string_view package = name.substr(0, name.rfind('/'));
  if (!library::is_always_visible(package)) return nullptr;
  const Class* element = find_class(boot_loader(), name);
  return element != nullptr && element->is(acc::kPublic) ? &load_descriptor(*object_class, descriptor) : nullptr;
}

Class& load_accessible_type(Class& from, std::string_view descriptor) {
  Class& type = load_descriptor(from, descriptor);
  check_access(from, type);
  return type;
}

// A MethodType or a Class, according to the descriptor.
Object* type_object(Class& from, std::string_view descriptor) {
  return descriptor.starts_with('(') ? new_method_type(from, descriptor)
                                     : mirror_of(load_accessible_type(from, descriptor));
}

void check_member_tag(const ClassVersion& from, unsigned index, const Class& named) {
  const unsigned member_index = from.pool().method_handle(index).member_index;
  const ConstantTag tag = from.pool().tag(member_index);
  if (tag == ConstantTag::field || named.is_interface() == (tag == ConstantTag::interface_method)) return;
  const MemberRef member = from.pool().member(member_index);
  constexpr std::string_view kPlain = "CONSTANT_MethodRef", kOfInterface = "CONSTANT_InterfaceMethodRef";
  raise(errors::kIncompatibleClassChange,
        fmt::format("Inconsistent constant pool data in classfile for class {}. Method '{}' at index {} is {} and "
                    "should be {}",
                    named.name, method_source_name({}, member.name, member.descriptor), index,
                    named.is_interface() ? kPlain : kOfInterface, named.is_interface() ? kOfInterface : kPlain));
}

// The library resolves the member again. This decides which error comes first, and what it says.
void resolve_handle_member(Class& from, ReferenceKind kind, Class& named, const NameAndType& member) {
  if (kind == ReferenceKind::invoke_virtual && needs_invoker(named, member.name)) return;
  if (kind < ReferenceKind::invoke_virtual) {
    resolve_handle_field(&from, class_with_members_of(named), member);
  } else {
    resolve_handle_method(&from, kind, class_with_members_of(named), member);
  }
}

// Resolves the parts of a dynamic constant or call site, and has the library run its bootstrap method.
template <class Upcall>
Object* call_bootstrap(ClassVersion& from, unsigned index, Upcall upcall) {
  const DynamicRef dynamic = from.pool().dynamic(index);
  const Bootstrap bootstrap = raising_format_errors([&] { return read_bootstrap(from.file, dynamic.bootstrap_index); });
  const Handle caller(mirror_of(from.owner));
  const Handle method(constant_at(from, bootstrap.method));
  const Handle name(intern(dynamic.name));
  const Handle type(type_object(from.owner, dynamic.descriptor));
  const Handle arguments(static_arguments(from, bootstrap.arguments));
  return upcall(library::BootstrapCall{caller, index, method, name, type, arguments});
}

// Only an Error may come of it (JVMS 5.4.3.6). The library sees to that for the bootstrap method itself, but a class
// loader or the security manager can throw anything while the parts are resolved.
template <class Upcall>
Object* run_bootstrap(ClassVersion& from, unsigned index, Upcall upcall) {
  Object* result = nullptr;
  if (attempt([&] { result = call_bootstrap(from, index, upcall); })) return result;
  const Handle failure(take_exception());
  const Class& error = *errors::kError;
  if (is_instance(failure, error)) pass_on(failure);
  raise(construct(wrap_bootstrap_failure, failure));
}

uint32_t call_site_key(const Body& caller, unsigned bci) {
  return static_cast<uint32_t>(caller.method.index() + 1) << 16 | bci;
}

std::optional<LinkedCall> earlier_outcome(ClassVersion& from, uint32_t key) {
  if (const auto found = from.linked_calls.find(key); found != from.linked_calls.end()) return found->second;
  raise_remembered_error(from, key);
  return std::nullopt;
}

// `upcall` takes an array in which to leave the appendix, and returns the adapter's MemberName. Other threads can
// link the same call meanwhile, and whichever finishes first decides for all (JVMS 5.4.3).
template <class Upcall>
LinkedCall link_once(ClassVersion& from, uint32_t key, Upcall upcall) {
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

LinkedCall link_call_site(const Body& caller, unsigned bci, unsigned index) {
  ClassVersion& from = caller.version;
  return link_once(from, call_site_key(caller, bci), [&](const Handle& appendix) {
    events::call_site_linking(caller, bci);
    return run_bootstrap(from, index,
                         [&](const auto& bootstrap) { return library::call_site_adapter(bootstrap, appendix); });
  });
}

LinkedCall link_polymorphic_call(ClassVersion& from, unsigned index) {
  return link_once(from, index, [&](const Handle& appendix) {
    const MemberRef member = from.pool().member(index);
    const Handle caller(mirror_of(from.owner));
    const Handle owner(mirror_of(resolve_class(from, member.class_index)));
    const Handle name(intern(member.name));
    const Handle type(new_method_type(from.owner, member.descriptor));
    return library::polymorphic_call_adapter({caller, ReferenceKind::invoke_virtual, owner, name, type}, appendix);
  });
}

LinkedCall find_linked_call(const Body& caller, bool is_call_site, unsigned bci, unsigned index) {
  const auto& linked = caller.version.linked_calls;
  const auto found = linked.find(is_call_site ? call_site_key(caller, bci) : index);
  return found != linked.end() ? found->second : LinkedCall{};
}

Dispatch dispatch_of_linker(const Method& method) {
  switch (library::linker_of(*method.owner, method.name)) {
    case library::Linker::basic:
      return Dispatch::handle;
    case library::Linker::to_static:
      return Dispatch::static_member;
    case library::Linker::to_special:
      return Dispatch::special_member;
    case library::Linker::to_virtual:
      return Dispatch::virtual_member;
    default:
      return Dispatch::fixed;
  }
}

Object* new_method_type(Class& from, std::string_view descriptor) {
  // HotSpot leaves the class's loader out of it for as long as the types are ones that every loader sees.
  bool asks_loader = false;
  const auto load = [&](std::string_view part) {
    Class* type = asks_loader ? nullptr : always_visible_type(part);
    asks_loader = type == nullptr;
    return asks_loader ? &load_accessible_type(from, part) : type;
  };
  std::vector<Class*> types;
  for (const std::string_view parameter : Parameters(descriptor)) types.push_back(load(parameter));
  Class& result = *load(return_descriptor(descriptor));
  const Handle parameters(new_mirror_array(types));
  return library::method_type(result, parameters);
}

Object* link_method_handle(ClassVersion& from, unsigned index) {
  const MethodHandleRef handle = from.pool().method_handle(index);
  const MemberRef member = from.pool().member(handle.member_index);
  const Handle caller(mirror_of(from.owner));
  Class& named = resolve_class(from, member.class_index);
  check_member_tag(from, index, named);
  resolve_handle_member(from.owner, handle.kind, named, member);
  const Handle owner(mirror_of(named));
  const Handle name(intern(member.name));
  // A field's type need not be accessible.
  const Handle type(member.descriptor.starts_with('(') ? new_method_type(from.owner, member.descriptor)
                                                       : mirror_of(load_descriptor(from.owner, member.descriptor)));
  return library::method_handle({caller, handle.kind, owner, name, type});
}

Object* link_dynamic_constant(ClassVersion& from, unsigned index) {
  check_native_stack();  // a constant can be its own argument
  return run_bootstrap(from, index, library::dynamic_constant);
}

}  // namespace peep::vm
