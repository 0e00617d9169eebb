#include "vm/classes/lookup.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/classes/access.h"
#include "vm/classes/layout.h"
#include "vm/classes/loader.h"
#include "vm/exceptions/raise.h"

namespace peep::vm {
namespace {

// A method that the class file does not declare, made once.
Method& made_method(Class& cls, MemberInfo info) {
  for (auto& [descriptor, method] : cls.made_methods) {
    if (descriptor == info.descriptor && method.name == info.name) return method;
  }
  auto& [descriptor, method] = cls.made_methods.emplace_front(info.descriptor, Method{});
  info.descriptor = descriptor;
  return method = make_method(cls, info);
}

// The interpreter needs the argument count, so each descriptor gets a Method of its own.
Method& polymorphic_method(Class& cls, std::string_view name, std::string_view descriptor) {
  MemberInfo info = *cls.declared_method(name);
  info.descriptor = descriptor;
  info.flags &= ~acc::kVarargs;
  return made_method(cls, info);
}

// JVMS 5.4.3.3: the superinterface methods that no other one overrides.
std::vector<Method*> maximally_specific(Class& cls, std::string_view name, std::string_view descriptor) {
  std::vector<Method*> found;
  for (Class* interface : cls.all_interfaces) {
    Method* method = interface->declared_method(name, descriptor);
    if (method == nullptr || method->is(acc::kPrivate | acc::kStatic)) continue;
    if (std::ranges::any_of(found, [&](Method* other) { return other->owner->is_subtype_of(*interface); })) continue;
    std::erase_if(found, [&](Method* other) { return interface->is_subtype_of(*other->owner); });
    found.push_back(method);
  }
  return found;
}

bool is_concrete(const Method* method) { return !method->is(acc::kAbstract); }

// JVMS 5.4.5, for two methods of one name and descriptor.
bool overrides(const Method& method, const Method& inherited) {
  if (method.is(acc::kPrivate | acc::kStatic) || inherited.is(acc::kPrivate | acc::kStatic)) return false;
  if (inherited.is(acc::kPublic | acc::kProtected) || in_same_package(*method.owner, *inherited.owner)) return true;
  for (Class* between = method.owner->super; between != inherited.owner; between = between->super) {
    const Method* link = between->declared_method(method.name, method.descriptor);
    if (link != nullptr && overrides(*link, inherited) && overrides(method, *link)) return true;
  }
  return false;
}

[[noreturn]] void raise_unimplemented(Class& receiver, Method& resolved) {
  const Class& owner = *resolved.owner;
  raise(errors::kAbstractMethod,
        fmt::format(
            "Receiver class {} does not define or inherit an implementation of the resolved method '{}{}' of "
            "{} {}.",
            receiver.java_name(), resolved.is(acc::kAbstract) ? "abstract " : "",
            [&] {
              std::string text = resolved.source_name();
              return text.erase(text.find(' ') + 1, owner.name.size() + 1);
            }(),
            owner.is_interface() ? "interface" : (owner.is(acc::kAbstract) ? "abstract class" : "class"),
            owner.java_name()));
}

Method& search_selection(Class& receiver, Method& resolved) {
  for (Class* cls = &receiver; cls != nullptr; cls = cls->super) {
    Method* method = cls->declared_method(resolved.name, resolved.descriptor);
    if (method == nullptr || (method != &resolved && !overrides(*method, resolved))) continue;
    if (!is_concrete(method)) raise_unimplemented(receiver, resolved);
    if (resolved.owner->is_interface() && !method->is(acc::kPublic)) {
      raise(errors::kIllegalAccess, fmt::format("'{}'", method->source_name()));
    }
    return *method;
  }
  return select_default_method(receiver, resolved);
}

}  // namespace

Field* lookup_field(Class& cls, std::string_view name, std::string_view descriptor) {
  if (Field* field = cls.declared_field(name, descriptor); field != nullptr && !field->is_injected) return field;
  for (Class* interface : cls.interfaces) {
    if (Field* field = lookup_field(*interface, name, descriptor)) return field;
  }
  return cls.super != nullptr ? lookup_field(*cls.super, name, descriptor) : nullptr;
}

bool is_signature_polymorphic(Class& cls, std::string_view name) {
  if (cls.name != "java/lang/invoke/MethodHandle" && cls.name != "java/lang/invoke/VarHandle") return false;
  const Method* method = cls.declared_method(name);
  return method != nullptr && method->is(acc::kNative) && method->is(acc::kVarargs);
}

Method* lookup_method(Class& cls, std::string_view name, std::string_view descriptor) {
  if ((name == "invokeBasic" || name.starts_with("linkTo")) && is_signature_polymorphic(cls, name)) {
    return &polymorphic_method(cls, name, descriptor);
  }
  for (Class* owner = &cls; owner != nullptr; owner = owner->super) {
    Method* method = owner->declared_method(name, descriptor);
    if (method == nullptr) continue;
    const bool is_objects_in_interface = cls.is_interface() && owner != &cls;
    if (!is_objects_in_interface || (method->is(acc::kPublic) && !method->is(acc::kStatic))) return method;
  }
  const std::vector<Method*> candidates = maximally_specific(cls, name, descriptor);
  if (std::ranges::count_if(candidates, is_concrete) == 1) return *std::ranges::find_if(candidates, is_concrete);
  return candidates.empty() ? nullptr : candidates.front();
}

Method& as_member_of(Class& interface, Method& inherited) {
  if (inherited.owner == &interface) return inherited;
  return made_method(interface, {inherited.name, inherited.descriptor, {}, acc::kPublic | acc::kAbstract});
}

Method& select_default_method(Class& receiver, Method& resolved) {
  std::vector<Method*> candidates = maximally_specific(receiver, resolved.name, resolved.descriptor);
  std::erase_if(candidates, [](const Method* method) { return !is_concrete(method); });
  if (candidates.empty()) raise_unimplemented(receiver, resolved);
  if (candidates.size() > 1) {
    std::string message = "Conflicting default methods:";
    for (const Method* method : candidates) message += fmt::format(" {}.{}", method->owner->name, method->name);
    raise(errors::kIncompatibleClassChange, message);
  }
  return *candidates.front();
}

Method& select_method(Class& receiver, Method& resolved) {
  if (!receiver.is_subtype_of(*resolved.owner)) raise_not_implementing(receiver, *resolved.owner);
  if (is_monomorphic(resolved) || resolved.is_constructor()) return resolved;
  if (const auto known = receiver.selections.find(&resolved); known != receiver.selections.end()) return *known->second;
  Method& selected = search_selection(receiver, resolved);
  receiver.selections.emplace(&resolved, &selected);
  return selected;
}

void raise_not_implementing(const Class& receiver, const Class& interface) {
  raise(errors::kIncompatibleClassChange, fmt::format("Class {} does not implement the requested interface {}",
                                                      receiver.java_name(), interface.java_name()));
}

Method* overridden_final_method(const Method& method) {
  if (method.is(acc::kPrivate | acc::kStatic) || method.is_constructor()) return nullptr;
  for (Class* super = method.owner->super; super != nullptr; super = super->super) {
    Method* inherited = super->declared_method(method.name, method.descriptor);
    if (inherited != nullptr && inherited->is(acc::kFinal) && overrides(method, *inherited)) return inherited;
  }
  return nullptr;
}

}  // namespace peep::vm
