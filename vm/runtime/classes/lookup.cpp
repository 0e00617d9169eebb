#include "vm/runtime/classes/lookup.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/runtime/classes/access.h"
#include "vm/runtime/classes/layout.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"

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

bool is_overridable_in(const Class& cls, const Method& inherited) {
  return inherited.is(acc::kPublic | acc::kProtected) || in_same_package(cls, *inherited.owner);
}

// One that takes part in overriding, or null.
Method* declared_virtual(Class& cls, const MemberInfo& like) {
  Method* method = cls.declared_method(like.name, like.descriptor);
  return method != nullptr && !method->is(acc::kPrivate | acc::kStatic) ? method : nullptr;
}

// JVMS 5.4.5. Going down from `resolved`, a method joins the line of overriders if it can override any that is in it.
// For a class older than version 51, HotSpot lets only the last of them count.
Method* last_overrider(Class& receiver, Method& resolved) {
  std::vector<Method*> namesakes;
  for (Class* cls = &receiver; cls != resolved.owner; cls = cls->super) {
    if (Method* method = declared_virtual(*cls, resolved)) namesakes.push_back(method);
  }
  std::ranges::reverse(namesakes);
  std::vector<Method*> line{&resolved};
  for (Method* method : namesakes) {
    const Class& cls = *method->owner;
    const auto first = cls.file().major_version >= kJava7 ? line.begin() : line.end() - 1;
    if (std::any_of(first, line.end(), [&](const Method* above) { return is_overridable_in(cls, *above); })) {
      line.push_back(method);
    }
  }
  return line.back();
}

// The method itself, unless it is a stand-in.
Method& real_method(Method& method) { return *lookup_method(*method.owner, method.name, method.descriptor); }

[[noreturn]] void raise_unimplemented(Class& receiver, Method& wanted, const Method* selected = nullptr) {
  const Method& resolved = real_method(wanted);
  const Class& owner = *resolved.owner;
  std::string message = fmt::format(
      "Receiver class {} does not define or inherit an implementation of the resolved method '{}{}' of {} {}.",
      receiver.java_name(), resolved.is(acc::kAbstract) ? "abstract " : "",
      method_source_name({}, resolved.name, resolved.descriptor),
      owner.is_interface() ? "interface" : (owner.is(acc::kAbstract) ? "abstract class" : "class"), owner.java_name());
  if (selected != nullptr && selected != &resolved) {
    message += fmt::format(" Selected method is 'abstract {}'.", selected->source_name());
  }
  raise(errors::kAbstractMethod, message);
}

std::vector<Method*> default_methods(Class& receiver, const MemberInfo& like) {
  std::vector<Method*> candidates = maximally_specific(receiver, like.name, like.descriptor);
  std::erase_if(candidates, [](const Method* method) { return !is_concrete(method); });
  return candidates;
}

// What a call through a class finds, or null if that is left to the default methods.
Method* find_override(Class& receiver, Method& resolved) {
  Method* method = last_overrider(receiver, resolved);
  return method == &resolved && &real_method(resolved) != method ? nullptr : method;
}

Method& search_selection(Class& receiver, Method& resolved) {
  const bool is_interface_call = resolved.owner->is_interface();
  Method* method = is_interface_call ? find_implementation(receiver, resolved) : find_override(receiver, resolved);
  // Through an interface, HotSpot 17 reports default methods that conflict as missing.
  if (method == nullptr && is_interface_call) raise_unimplemented(receiver, resolved);
  if (method == nullptr) return select_default_method(receiver, resolved);
  if (is_interface_call && !method->is(acc::kPublic)) {
    raise(errors::kIllegalAccess,
          fmt::format("'{}'", method_source_name(receiver.java_name(), method->name, method->descriptor)));
  }
  if (!is_concrete(method)) raise_unimplemented(receiver, resolved, method);
  return *method;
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
  if (library::polymorphic_class(cls.name) == nullptr) return false;
  const Method* method = cls.declared_method(name);
  return method != nullptr && method->is(acc::kNative) && method->is(acc::kVarargs);
}

bool needs_invoker(Class& cls, std::string_view name) {
  return is_signature_polymorphic(cls, name) && cls.declared_method(name)->is(acc::kPublic);
}

Method* lookup_method(Class& cls, std::string_view name, std::string_view descriptor) {
  if (library::linker_of(cls, name) != library::Linker::none) {
    return &polymorphic_method(cls, name, descriptor);
  }
  for (Class* owner = &cls; owner != nullptr; owner = owner->super) {
    Method* method = owner->declared_method(name, descriptor);
    if (method == nullptr) continue;
    const bool is_objects_in_interface = cls.is_interface() && owner != &cls;
    if (!is_objects_in_interface || (method->is(acc::kPublic) && !method->is(acc::kStatic))) return method;
  }
  return lookup_in_interfaces(cls, name, descriptor);
}

Method* lookup_in_interfaces(Class& cls, std::string_view name, std::string_view descriptor) {
  const std::vector<Method*> candidates = maximally_specific(cls, name, descriptor);
  if (std::ranges::count_if(candidates, is_concrete) == 1) return *std::ranges::find_if(candidates, is_concrete);
  return candidates.empty() ? nullptr : candidates.front();
}

Method& as_member_of(Class& named, Method& resolved) {
  if (resolved.owner == &named || (!named.is_interface() && !resolved.owner->is_interface())) return resolved;
  return made_method(named, {resolved.name, resolved.descriptor, {}, acc::kPublic | acc::kAbstract});
}

Method* find_implementation(Class& cls, const Method& interface_method) {
  for (Class* owner = &cls; owner != nullptr; owner = owner->super) {
    if (Method* method = declared_virtual(*owner, interface_method)) return method;
  }
  const std::vector<Method*> candidates = default_methods(cls, interface_method);
  return candidates.size() == 1 ? candidates.front() : nullptr;
}

Method& select_default_method(Class& receiver, Method& resolved) {
  const std::vector<Method*> candidates = default_methods(receiver, resolved);
  if (candidates.empty()) raise_unimplemented(receiver, resolved);
  if (candidates.size() > 1) {
    std::string message = "Conflicting default methods:";
    for (const Method* method : candidates) message += fmt::format(" {}.{}", method->owner->name, method->name);
    raise(errors::kIncompatibleClassChange, message);
  }
  return *candidates.front();
}

Method& select_method(Class& receiver, Method& resolved) {
  const NoAllocation no_allocation;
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

Method* inherited_namesake(Class& cls, const Method& method) {
  if (method.is(acc::kPrivate | acc::kStatic) || method.is_constructor()) return nullptr;
  Method* inherited = nullptr;
  for (Class* super = cls.super; super != nullptr && inherited == nullptr; super = super->super) {
    inherited = declared_virtual(*super, method);
  }
  return inherited;
}

Method* overridden_final_method(const Method& method) {
  Method* inherited = inherited_namesake(*method.owner, method);
  while (inherited != nullptr && !(inherited->is(acc::kFinal) && is_overridable_in(*method.owner, *inherited))) {
    inherited = inherited_namesake(*inherited->owner, method);
  }
  return inherited;
}

}  // namespace peep::vm
