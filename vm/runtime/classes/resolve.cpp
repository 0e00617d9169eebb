#include "vm/runtime/classes/resolve.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/classfile/names.h"
#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/constraints.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/library/linkage.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

template <class T>
T* remembered(const ClassVersion& from, unsigned index) {
  return from.resolved.empty() ? nullptr : static_cast<T*>(from.resolved[index]);
}

// Threads can race to resolve an entry; the first result stands.
template <class T>
T* remember(ClassVersion& from, unsigned index, T* result) {
  from.resolved.resize(from.pool().size());
  if (from.resolved[index] == nullptr) from.resolved[index] = result;
  return remembered<T>(from, index);
}

template <class T, class Resolve>
T* resolve_once(ClassVersion& from, unsigned index, Resolve resolve) {
  if (T* known = remembered<T>(from, index)) return known;
  raise_remembered_error(from, index);
  T* result = nullptr;
  if (!attempt([&] { result = resolve(); })) remember_error(from, index);
  return remember(from, index, result);
}

// It makes no array class either, since an agent can list those.
Class* find_loaded(Loader& loader, std::string_view name) {
  if (!name.starts_with('[')) return (loader.is_for_accessors() ? *loader.accessed : loader).loaded(name);
  const std::string_view inner = name.substr(1);
  Class* component = nullptr;
  if (type_of(inner) != Type::reference) {
    component = &primitive_class(type_of(inner));
  } else {
    component = find_loaded(loader, inner[0] == '[' ? inner : inner.substr(1, inner.size() - 2));
  }
  return component != nullptr ? component->array_class : nullptr;
}

// An array's clone is public, though it is Object's.
uint16_t effective_flags(const Class& named, const MemberInfo& member) {
  return named.is_array() && member.name == names::kClone ? acc::kPublic : member.flags;
}

std::string_view access_word(const MemberInfo& member) {
  if (member.is(acc::kPrivate)) return "private ";
  return member.is(acc::kProtected) ? "protected " : "";
}

bool has_matching_tag(const ClassVersion& from, unsigned index, const Class& named) {
  return named.is_interface() == (from.pool().tag(index) == ConstantTag::interface_method);
}

// Whether the member can be used with no class loaded and no loading constraint added.
template <class Member>
bool is_plainly_usable(Class& from, Class& named, const Member& member) {
  Class& owner = *member.owner;
  if (member.is(acc::kPrivate) && &from != &owner && (from.nest_host == nullptr || owner.nest_host == nullptr)) {
    return false;
  }
  return can_access(from, named, owner, effective_flags(named, member)) &&
         !needs_constraints(*from.loader, *owner.loader, member.descriptor);
}

void check_method_access(Class& from, Class& named, const Method& method) {
  if (can_access(from, named, *method.owner, effective_flags(named, method))) return;
  raise(errors::kIllegalAccess, fmt::format("class {} tried to access {}{}method '{}' ({})", from.java_name(),
                                            method.is(acc::kAbstract) ? "abstract " : "", access_word(method),
                                            method.source_name(), describe_places(from, *method.owner)));
}

Method& search_special(Class& start, Method& resolved) {
  for (Class* cls = &start; cls != nullptr; cls = cls->super) {
    Method* method = cls->declared_method(resolved.name, resolved.descriptor);
    if (method == nullptr || method->is(acc::kStatic)) continue;
    const bool is_objects_in_interface = start.is_interface() && cls != &start;
    if (!is_objects_in_interface || method->is(acc::kPublic)) return *method;
  }
  return select_default_method(start, resolved);
}

Object* make_constant(ClassVersion& from, unsigned index) {
  const ConstantPool& pool = from.pool();
  switch (pool.tag(index)) {
    case ConstantTag::integer:
      return box(Type::i, {pool.number(index)});
    case ConstantTag::float_:
      return box(Type::f, {pool.number(index)});
    case ConstantTag::long_:
      return box(Type::j, {pool.number(index)});
    case ConstantTag::double_:
      return box(Type::d, {pool.number(index)});
    case ConstantTag::method_type:
      return new_method_type(from.owner, pool.method_type(index));
    case ConstantTag::method_handle:
      return link_method_handle(from, index);
    case ConstantTag::dynamic:
      return link_dynamic_constant(from, index);
    default:
      return intern(pool.string(index));
  }
}

}  // namespace

void raise_remembered_error(ClassVersion& from, uint32_t key) {
  const auto found = from.resolution_errors.find(key);
  if (found == from.resolution_errors.end()) return;
  Object* first = object_at(*found->second);
  if (!first->cls().loader->is_boot()) raise(first);
  const AllocationOnTheWayOut allocation;
  Object* message = first->get(throwable_message);
  const std::string text = message != nullptr ? string_text(message) : "";
  const Handle cause(first->get(throwable_cause) != first ? first->get(throwable_cause) : nullptr);
  Object* again = new_throwable(first->cls(), text.empty() ? std::nullopt : std::optional<std::string_view>(text));
  if (cause != nullptr) again->set(throwable_cause, cause);
  raise(again);
}

void remember_error(ClassVersion& from, uint32_t key) {
  Object* failure = take_exception();
  if (is_instance(failure, *errors::kLinkage) && !from.resolution_errors.contains(key)) {
    from.resolution_errors.emplace(key, from.keep(failure));
  }
  pass_on(failure);
}

Class* try_resolve_class(ClassVersion& from, unsigned index) {
  const NoAllocation no_allocation;
  if (auto* known = remembered<Class>(from, index)) return known;
  if (index == from.file.this_class) return &from.owner;
  if (from.resolution_errors.contains(index)) return nullptr;
  Class* cls = find_loaded(*from.owner.loader, from.pool().class_name(index));
  if (cls == nullptr || needs_package_check(*from.owner.loader, from.owner, *cls) || !can_access(from.owner, *cls))
    return nullptr;
  return remember(from, index, cls);
}

Class& resolve_class(ClassVersion& from, unsigned index) {
  if (index == from.file.this_class) return from.owner;
  return *resolve_once<Class>(from, index, [&] {
    Class& cls = load_class(from.owner, from.pool().class_name(index));
    check_access(from.owner, cls);
    return &cls;
  });
}

Field* try_resolve_field(ClassVersion& from, unsigned index) {
  const NoAllocation no_allocation;
  if (auto* known = remembered<Field>(from, index)) return known;
  const MemberRef ref = from.pool().member(index);
  Class* named = try_resolve_class(from, ref.class_index);
  Field* field = named != nullptr ? lookup_field(*named, ref.name, ref.descriptor) : nullptr;
  return field != nullptr && is_plainly_usable(from.owner, *named, *field) ? remember(from, index, field) : nullptr;
}

Field& resolve_field(ClassVersion& from, unsigned index) {
  return *resolve_once<Field>(from, index, [&] {
    const MemberRef ref = from.pool().member(index);
    Class& named = resolve_class(from, ref.class_index);
    Field* field = lookup_field(named, ref.name, ref.descriptor);
    if (field == nullptr) raise(errors::kNoSuchField, library::describe_missing_field(named, ref));
    if (!can_access(from.owner, named, *field->owner, field->flags)) {
      raise(errors::kIllegalAccess,
            fmt::format("class {} tried to access {}field {}.{} ({})", from.owner.java_name(), access_word(*field),
                        field->owner->java_name(), field->name, describe_places(from.owner, *field->owner)));
    }
    constrain_loaders(*from.owner.loader, *field->owner->loader, field->descriptor);
    return field;
  });
}

Method* try_resolve_method(ClassVersion& from, unsigned index) {
  const NoAllocation no_allocation;
  if (auto* known = remembered<Method>(from, index)) return known;
  const MemberRef ref = from.pool().member(index);
  Class* named = try_resolve_class(from, ref.class_index);
  if (named == nullptr || !has_matching_tag(from, index, *named)) return nullptr;
  Method* method = lookup_method(*named, ref.name, ref.descriptor);
  if (method == nullptr || (method->is_constructor() && method->owner != named)) return nullptr;
  return is_plainly_usable(from.owner, *named, *method) ? remember(from, index, method) : nullptr;
}

void check_named_kind(const Class& named, bool expects_interface) {
  if (named.is_interface() == expects_interface) return;
  raise(errors::kIncompatibleClassChange,
        fmt::format("Found {} {}, but {} was expected", expects_interface ? "class" : "interface", named.java_name(),
                    expects_interface ? "interface" : "class"));
}

void check_method_tag(ClassVersion& from, unsigned index) {
  const MemberRef ref = from.pool().member(index);
  const Class& named = resolve_class(from, ref.class_index);
  if (has_matching_tag(from, index, named)) return;
  raise(errors::kIncompatibleClassChange,
        fmt::format("Method '{}' must be {} constant", method_source_name(named.java_name(), ref.name, ref.descriptor),
                    named.is_interface() ? "InterfaceMethodref" : "Methodref"));
}

Method& resolve_method_in(Class* from, Class& named, const NameAndType& wanted) {
  Method* method = lookup_method(named, wanted.name, wanted.descriptor);
  if (method == nullptr) {
    raise(errors::kNoSuchMethod,
          fmt::format("'{}'", method_source_name(named.java_name(), wanted.name, wanted.descriptor)));
  }
  if (from != nullptr) {
    check_method_access(*from, named, *method);
    constrain_loaders(*from->loader, *method->owner->loader, method->descriptor);
  }
  if (method->is_constructor() && method->owner != &named) {
    raise(errors::kNoSuchMethod, fmt::format("{}: method '{}' not found", named.java_name(),
                                             method_source_name({}, wanted.name, wanted.descriptor)));
  }
  return *method;
}

Method& resolve_method(ClassVersion& from, unsigned index) {
  return *resolve_once<Method>(from, index, [&] {
    const MemberRef ref = from.pool().member(index);
    Class& named = resolve_class(from, ref.class_index);
    check_named_kind(named, from.pool().tag(index) == ConstantTag::interface_method);
    return &resolve_method_in(&from.owner, named, ref);
  });
}

std::string describe_wrong_call(const Class& named, const Method& method) {
  if (!method.is(acc::kStatic)) return fmt::format("Expected static method '{}'", method.source_name());
  return fmt::format("{} method '{}'", named.is_interface() ? "Expected instance not static" : "Expecting non-static",
                     method.source_name());
}

Method& select_special(Class& from, Class& named, Method& resolved) {
  if (resolved.is_constructor()) return resolved;
  if (named.is_interface() && &named != &from && std::ranges::count(from.interfaces, &named) == 0 &&
      !library::is_accessor(from)) {
    raise(errors::kIncompatibleClassChange,
          fmt::format("Interface method reference: '{}', is {} superinterface of {}", resolved.source_name(),
                      library::dialect().looks_at_special_owner ? "not in a direct" : "in an indirect",
                      from.java_name()));
  }
  const bool is_super_call = !named.is_interface() && &named != &from && from.is_subtype_of(named);
  Method& selected = search_special(is_super_call ? *from.super : named, resolved);
  if (&selected != &resolved) constrain_loaders(*from.loader, *selected.owner->loader, selected.descriptor);
  if (selected.is(acc::kAbstract)) {
    raise(errors::kAbstractMethod,
          fmt::format("'{}'", method_source_name(named.java_name(), selected.name, selected.descriptor)));
  }
  return selected;
}

Method* try_select_special(Class& from, Class& named, Method& resolved) {
  if (resolved.is_constructor()) return &resolved;
  const bool starts_at_named = &named == &from || &named == from.super;
  return starts_at_named && !resolved.owner->is_interface() && !resolved.is(acc::kAbstract) ? &resolved : nullptr;
}

Ref* try_resolve_constant(ClassVersion& from, unsigned index) {
  if (from.pool().tag(index) != ConstantTag::class_) return remembered<Ref>(from, index);
  Class* cls = try_resolve_class(from, index);
  return cls != nullptr && cls->mirror != Ref::null ? &cls->mirror : nullptr;
}

Ref* resolve_constant(ClassVersion& from, unsigned index) {
  if (from.pool().tag(index) == ConstantTag::class_) {
    Class& cls = resolve_class(from, index);
    mirror_of(cls);
    return &cls.mirror;
  }
  return resolve_once<Ref>(from, index, [&] { return from.keep(make_constant(from, index)); });
}

}  // namespace peep::vm
