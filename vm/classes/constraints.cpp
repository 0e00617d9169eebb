#include "vm/classes/constraints.h"

#include <fmt/core.h>

#include <unordered_set>

#include "vm/classes/modules.h"
#include "vm/exceptions/raise.h"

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

Agreement agreement_of(Loader& loader, const std::string& name) {
  const Agreement* existing = find_agreement(loader, name);
  return existing != nullptr ? *existing : Agreement{{&loader}, loader.loaded(name)};
}

void constrain_name(Loader& one, Loader& other, const std::string& name) {
  const Agreement* existing = find_agreement(one, name);
  if (existing != nullptr && existing->loaders.contains(&other)) return;

  Agreement merged = agreement_of(one, name);
  Agreement second = agreement_of(other, name);
  if (merged.cls != nullptr && second.cls != nullptr && merged.cls != second.cls) raise_violation(one, other, name);
  if (merged.cls == nullptr) merged.cls = second.cls;
  merged.loaders.merge(second.loaders);
  std::vector<Agreement>& all = agreements[name];
  std::erase_if(all, [&](const Agreement& old) { return old.loaders.contains(&one) || old.loaders.contains(&other); });
  all.push_back(std::move(merged));
}

// Visits the classes in the descriptor on which the two loaders could come to disagree.
template <class Visit>
void for_each_open_name(const Loader& one, const Loader& other, std::string_view descriptor, Visit visit) {
  if (&one == &other) return;
  for (size_t at = descriptor.find('L'); at != std::string_view::npos; at = descriptor.find('L', at)) {
    const size_t end = descriptor.find(';', at);
    const std::string_view name = descriptor.substr(at + 1, end - at - 1);
    // Only the JDK's own loaders can define classes in java.*, so those have no namesakes.
    if (!name.starts_with("java/") && (one.loaded(name) == nullptr || one.loaded(name) != other.loaded(name))) {
      visit(name);
    }
    at = end;
  }
}

}  // namespace

void constrain_loaders(Loader& one, Loader& other, std::string_view descriptor) {
  for_each_open_name(one, other, descriptor,
                     [&](std::string_view name) { constrain_name(one, other, std::string(name)); });
}

bool needs_constraints(const Loader& one, const Loader& other, std::string_view descriptor) {
  bool needed = false;
  for_each_open_name(one, other, descriptor, [&](std::string_view /*unused*/) { needed = true; });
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
