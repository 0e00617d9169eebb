#include "vm/runtime/classes/modules.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/runtime/classes/module_graph.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

Module& module_of(Class& cls) {
  if (cls.element().is_primitive() || (cls.loader->is_boot() && java_base().object == nullptr)) return java_base();
  LoaderModules& modules = modules_of(*cls.loader);
  const Package* package = modules.find_package(cls.package());
  return package != nullptr ? *package->module : modules.unnamed;
}

bool reads(const Module& from, const Module& to) {
  return !from.is_named() || &to == &java_base() || (from.reads_all_unnamed && !to.is_named()) ||
         from.reads.contains(to.serial);
}

bool is_exported(Class& cls, const Module& to) {
  const Package* package = modules_of(*cls.loader).find_package(cls.package());
  return package == nullptr || package->module->is_open || package->is_exported_to_all ||
         (package->is_exported_to_all_unnamed && !to.is_named()) ||
         std::ranges::count(package->exported_to, to.serial) > 0;
}

// "module java.base" or "unnamed module @0x1b6d3586".
std::string identify_module(Class& cls) {
  if (const Module& module = module_of(cls); module.is_named()) return "module " + module.name;
  Object* object = module_object_of(cls);
  return fmt::format("unnamed module @{:#x}", object == nullptr ? 0 : identity_hash(object));
}

}  // namespace

LoaderModules& modules_of(Loader& loader) {
  if (loader.modules == nullptr) loader.modules = std::make_shared<LoaderModules>();
  return *loader.modules;
}

Module& java_base() {
  static Module& base = []() -> Module& {
    Module& module = modules_of(boot_loader()).named.emplace_front();
    module.name = library::base_module_name();
    return module;
  }();
  return base;
}

Object* module_object_of(Class& cls) {
  const NoAllocation no_allocation;
  const Module& module = module_of(cls);
  if (module.object != nullptr) return object_at(*module.object);
  return module.is_named() || cls.loader->is_boot() ? nullptr : cls.loader->object()->get(loader_unnamed_module);
}

std::string module_access_problem(Class& from, Class& target) {
  const NoAllocation no_allocation;
  const Module& user = module_of(from);
  const Module& provider = module_of(target);
  if (&user == &provider) return {};
  const Loader& loader = *target.loader;
  const bool may_be_agent = !provider.is_named() && loader.is_permanent && (loader.is_boot() || !loader.is_trusted);
  const bool is_readable = reads(user, provider) || (user.reads_agents && may_be_agent);
  if (is_readable && is_exported(target, user)) return {};

  const std::string user_text = identify_module(from);
  const std::string provider_text = identify_module(target);
  const std::string reason =
      is_readable ? fmt::format("{} does not export {} to {}", provider_text, dotted(target.package()), user_text)
                  : fmt::format("{} does not read {}", user_text, provider_text);
  return fmt::format("class {} (in {}) cannot access class {} (in {}) because {}", from.java_name(), user_text,
                     target.java_name(), provider_text, reason);
}

std::string_view boot_module_of(std::string_view package) {
  if (java_base().object == nullptr) return java_base().name;
  const Package* found = modules_of(boot_loader()).find_package(package);
  return found != nullptr ? found->module->name : std::string_view();
}

bool in_same_module(Class& one, Class& other) { return &module_of(one) == &module_of(other); }

ModuleName module_name_of(Class& cls) {
  const Module& module = module_of(cls);
  return {module.name, module.version};
}

std::string describe_module(Class& cls) {
  const Module& module = module_of(cls);
  std::string text = module.is_named() ? "module " + module.name : "unnamed module";
  if (!module.version.empty() && !module.is_part_of_jdk) text += "@" + module.version;

  return text + " of loader " + describe_loader(*cls.loader);
}

std::string describe_loader(const Loader& loader) {
  if (loader.is_boot()) return "'bootstrap'";
  Object* name = loader.object()->get(loader_name_and_id);
  return name != nullptr ? string_text(name) : loader.object()->cls().java_name();
}

}  // namespace peep::vm
