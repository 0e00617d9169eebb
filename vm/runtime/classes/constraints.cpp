#include "vm/runtime/classes/constraints.h"

#include <fmt/core.h>

#include <unordered_set>

#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

// Loaders that must all mean one class by some name.
struct Agreement {
  std::unordered_set<const Loader*> loaders;
  Class* cls = nullptr;  // once any of them has loaded it
};

std::unordered_map<std::string, std::vector<Agreement>> agreements;

Agreement* find_agreement(const Loader& loader, const std::string& name) {
  const auto found = agreements.find(name);
  if (found == agreements.end()) return nullptr;
  for (Agreement& agreement : found->second) {
    if (agreement.loaders.contains(&loader)) return &agreement;
  }
  return nullptr;
}

[[noreturn]] void raise_violation(const Loader& one, const Loader& other, std::string_view name) {
  raise(errors::kLinkage, fmt::format("loader constraint violation: loaders {} and {} have different Class objects for "
                                      "the type {}",
                                      describe_loader(one), describe_loader(other), dotted(name)));
}

Class* class_meant_by(const Loader& loader, const Agreement* agreement, const std::string& name) {
  return agreement != nullptr ? agreement->cls : loader.loaded(name);
}

// The smaller party joins the larger in place, since thousands of loaders can agree with one parent.
void constrain_name(Loader& one, Loader& other, const std::string& name) {
  Agreement* kept = find_agreement(one, name);
  Agreement* joining = find_agreement(other, name);
  if (kept != nullptr && kept == joining) return;
  Class* const first = class_meant_by(one, kept, name);
  Class* const second = class_meant_by(other, joining, name);
  if (first != nullptr && second != nullptr && first != second) raise_violation(one, other, name);

  std::vector<Agreement>& all = agreements[name];
  if (kept == nullptr || (joining != nullptr && joining->loaders.size() > kept->loaders.size()))
    std::swap(kept, joining);
  if (kept == nullptr) kept = &all.emplace_back();
  kept->cls = first != nullptr ? first : second;
  kept->loaders.insert({&one, &other});
  if (joining == nullptr) return;
  kept->loaders.merge(joining->loaders);
  all.erase(all.begin() + (joining - all.data()));
}

// Reflection's loaders record no names of their own.
template <class AnyLoader>
AnyLoader& naming_loader(AnyLoader& loader) {
  return loader.is_for_accessors() ? *loader.accessed : loader;
}

// Visits the classes in the descriptor on which the two loaders could come to disagree.
template <class Visit>
void for_each_open_name(const Loader& one, const Loader& other, std::string_view descriptor, Visit visit) {
  if (&one == &other) return;
  for (size_t at = descriptor.find('L'); at != std::string_view::npos; at = descriptor.find('L', at)) {
    const size_t end = descriptor.find(';', at);
    const std::string_view name = descriptor.substr(at + 1, end - at - 1);
    // Only the JDK's own loaders can define a class with a reserved name, so it has no namesake.
    if (!library::is_reserved_name(name) && (one.loaded(name) == nullptr || one.loaded(name) != other.loaded(name))) {
      visit(name);
    }
    at = end;
  }
}

bool is_virtual(const Method& method) { return !method.is(acc::kStatic | acc::kPrivate) && !method.is_constructor(); }

// Visits each pair of virtual methods with one name and descriptor, if the two classes' loaders could disagree on it.
template <class Visit>
void for_each_open_pair(Class& one, Class& other, Visit visit) {
  if (one.loader == other.loader) return;
  const bool is_shorter = one.methods.size() < other.methods.size();
  for (Method& method : (is_shorter ? one : other).methods) {
    if (!is_virtual(method) || !needs_constraints(*one.loader, *other.loader, method.descriptor)) continue;
    Method* namesake = (is_shorter ? other : one).declared_method(method.name, method.descriptor);
    if (namesake != nullptr && is_virtual(*namesake)) is_shorter ? visit(method, *namesake) : visit(*namesake, method);
  }
}

// What implements an interface's method may be inherited from a class or interface that has never heard of it.
void constrain_implementations(Class& cls, Class& interface) {
  const auto constrain = [&](Method& candidate, Method& wanted) {
    if (!candidate.is(acc::kAbstract) && find_implementation(cls, wanted) == &candidate) {
      constrain_loaders(*candidate.owner->loader, *interface.loader, wanted.descriptor);
    }
  };
  for (Class* super = &cls; super != nullptr; super = super->super) for_each_open_pair(*super, interface, constrain);
  for (Class* other : cls.all_interfaces) for_each_open_pair(*other, interface, constrain);
}

}  // namespace

void constrain_overrides(Class& cls) {
  if (cls.is_interface()) return;
  for (Class* super = cls.super; super != nullptr; super = super->super) {
    for_each_open_pair(cls, *super, [&](Method& method, Method& inherited) {
      if (inherited.is(acc::kPublic | acc::kProtected))
        constrain_loaders(*cls.loader, *super->loader, method.descriptor);
    });
  }
  for (Class* interface : cls.all_interfaces) constrain_implementations(cls, *interface);
}

void constrain_loaders(Loader& one, Loader& other, std::string_view descriptor) {
  Loader &first = naming_loader(one), &second = naming_loader(other);
  for_each_open_name(first, second, descriptor,
                     [&](std::string_view name) { constrain_name(first, second, std::string(name)); });
}

bool needs_constraints(const Loader& one, const Loader& other, std::string_view descriptor) {
  bool needed = false;
  for_each_open_name(naming_loader(one), naming_loader(other), descriptor,
                     [&](std::string_view /*unused*/) { needed = true; });
  return needed;
}

void check_constraints(Loader& loader, Class& cls) {
  const Agreement* agreement = find_agreement(loader, cls.name);
  if (agreement != nullptr && agreement->cls != nullptr && agreement->cls != &cls) {
    raise_violation(loader, *agreement->cls->loader, cls.name);
  }
}

void record_class(Loader& loader, Class& cls) {
  loader.classes.emplace(cls.name, &cls);
  if (Agreement* agreement = find_agreement(loader, cls.name)) agreement->cls = &cls;
}

void drop_constraints(bool (*is_dead_loader)(const Loader&), bool (*is_dead_class)(const Class&)) {
  for (auto& [name, all] : agreements) {
    for (Agreement& agreement : all) {
      std::erase_if(agreement.loaders, [&](const Loader* loader) { return is_dead_loader(*loader); });
      if (agreement.cls != nullptr && is_dead_class(*agreement.cls)) agreement.cls = nullptr;
    }
    std::erase_if(all, [](const Agreement& agreement) { return agreement.loaders.size() < 2; });
  }
  std::erase_if(agreements, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace peep::vm
