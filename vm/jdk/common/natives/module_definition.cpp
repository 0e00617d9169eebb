// The natives by which java.lang.Module builds the VM's module graph. Package names arrive with dots.
#include <fmt/core.h>

#include <algorithm>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/injected_fields.h"
#include "vm/runtime/classes/module_graph.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/heap/strings.h"

namespace peep::vm {
namespace {

const KnownField<Object*> module_name{"java/lang/Module", "name"};
const KnownField<Object*> module_loader{"java/lang/Module", "loader"};

std::string text_or_empty(Object* string) { return string == nullptr ? "" : string_text(string); }

Loader& loader_of_module(Object* module) { return loader_of(non_null(module)->get(module_loader)); }

Module& module_of(Object* object) {
  auto* named = reinterpret_cast<Module*>(non_null(object)->get(module_address));
  return named != nullptr ? *named : modules_of(loader_of_module(object)).unnamed;
}

// Gives their module to the mirrors that were made before it.
void mend_mirrors() {
  for_each_class([](Class& cls) {
    Object* mirror = object_at(cls.mirror);
    if (mirror != nullptr && mirror->get(mirror_module) == nullptr) mirror->set(mirror_module, module_object_of(cls));
  });
}

// A layer checks its own modules against each other; only the VM knows what else their loader holds.
void check_for_clashes(Loader& loader, const std::string& name, const std::vector<std::string>& packages) {
  LoaderModules& modules = modules_of(loader);
  const auto is_namesake = [&](const Module& other) { return other.object != nullptr && other.name == name; };
  if (std::ranges::any_of(modules.named, is_namesake)) {
    raise(errors::kIllegalState, fmt::format("Module {} is already defined", name));
  }
  const auto raise_taken = [&](std::string_view package, std::string_view holder) {
    raise(errors::kIllegalState, fmt::format("Package {} for module {} is already in {} defined to the class loader",
                                             dotted(package), name, holder));
  };
  for (const std::string& package : packages) {
    if (const Package* taken = modules.find_package(package)) {
      raise_taken(package, "another module, " + taken->module->name + ",");
    }
  }
  if (loader.is_boot()) return;
  for (const auto& [class_name, cls] : loader.classes) {
    if (cls->loader == &loader && std::ranges::count(packages, cls->package()) > 0) {
      raise_taken(cls->package(), "the unnamed module");
    }
  }
}

void check_for_java_packages(const Loader& loader, const std::vector<std::string>& packages) {
  if (loader.is_trusted) return;
  for (const std::string& package : packages) {
    if (package == "java" || package.starts_with("java/")) {
      raise(errors::kIllegalArgument,
            fmt::format("Class loader (instance of): {} tried to define prohibited package name: {}",
                        loader.object()->cls().java_name(), dotted(package)));
    }
  }
}

void define_module(Object* object, bool is_open, Object* version, Object* location, Array* package_names) {
  Loader& loader = loader_of_module(object);
  const std::string name = string_text(object->get(module_name));
  std::vector<std::string> packages(package_names == nullptr ? 0 : package_names->length);
  for (size_t index = 0; index < packages.size(); ++index) {
    packages[index] = slashed(string_text(package_names->at(index)));
  }
  check_for_java_packages(loader, packages);
  check_for_clashes(loader, name, packages);

  LoaderModules& modules = modules_of(loader);
  const bool is_base = loader.is_boot() && name == java_base().name;
  Module& module = is_base ? java_base() : modules.named.emplace_front();
  const std::string origin = text_or_empty(location);
  module.name = name;
  module.version = text_or_empty(version);
  module.object = loader.keep(object);
  module.is_open = is_open;
  module.is_part_of_jdk = origin.starts_with("jrt:/java.") || origin.starts_with("jrt:/jdk.");
  for (std::string& package : packages) modules.packages.emplace(std::move(package), Package{.module = &module});
  object->set(module_address, reinterpret_cast<int64_t>(&module));
  if (is_base) mend_mirrors();
}

void set_boot_unnamed_module(Object* object) {
  modules_of(boot_loader()).unnamed.object = boot_loader().keep(object);
  mend_mirrors();
}

// Null stands for every unnamed module.
void add_reads(Object* from, Object* to) {
  Module& reader = module_of(from);
  if (to == nullptr) {
    reader.reads_all_unnamed = true;
  } else {
    reader.reads.insert(module_of(to).serial);
  }
}

// Null if the module exports everything as it is.
Package* package_to_export(Object* from, Object* package_name) {
  const Module& module = module_of(from);
  if (!module.is_named() || module.is_open) return nullptr;
  const std::string name = slashed(string_text(non_null(package_name)));
  Package* package = modules_of(loader_of_module(from)).find_package(name);
  if (package == nullptr || package->module != &module) {
    raise(errors::kIllegalArgument, fmt::format("Package {} not found in from_module {}", name, module.name));
  }
  return package;
}

void export_to(Object* from, Object* package_name, Object* to) {
  if (Package* package = package_to_export(from, package_name)) package->exported_to.push_back(module_of(to).serial);
}

void export_to_all(Object* from, Object* package_name) {
  if (Package* package = package_to_export(from, package_name)) package->is_exported_to_all = true;
}

void export_to_all_unnamed(Object* from, Object* package_name) {
  if (Package* package = package_to_export(from, package_name)) package->is_exported_to_all_unnamed = true;
}

}  // namespace

PEEP_EXPORT void JVM_DefineModule(JNIEnv* /*env*/, jobject module, jboolean is_open, jstring version, jstring location,
                                  jobjectArray packages) {
  serve(define_module, module, is_open, version, location, packages);
}
PEEP_EXPORT void JVM_SetBootLoaderUnnamedModule(JNIEnv* /*env*/, jobject module) {
  serve(set_boot_unnamed_module, module);
}
PEEP_EXPORT void JVM_AddReadsModule(JNIEnv* /*env*/, jobject from, jobject to) { serve(add_reads, from, to); }
PEEP_EXPORT void JVM_AddModuleExports(JNIEnv* /*env*/, jobject from, jstring package, jobject to) {
  serve(export_to, from, package, to);
}
PEEP_EXPORT void JVM_AddModuleExportsToAll(JNIEnv* /*env*/, jobject from, jstring package) {
  serve(export_to_all, from, package);
}
PEEP_EXPORT void JVM_AddModuleExportsToAllUnnamed(JNIEnv* /*env*/, jobject from, jstring package) {
  serve(export_to_all_unnamed, from, package);
}

}  // namespace peep::vm
