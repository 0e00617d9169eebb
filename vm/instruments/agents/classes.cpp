// JVMTI's functions that list classes, and say where more are found.
#include <cstdlib>

#include "vm/host/jni/references.h"
#include "vm/instruments/agents/environment.h"
#include "vm/jdk/common/agent_support.h"
#include "vm/jdk/common/boot_path.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/module_graph.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::jvmti {
namespace {

jvmtiError give_classes(const std::vector<Class*>& classes, jint* count, jclass** result) {
  if (count == nullptr || result == nullptr) return JVMTI_ERROR_NULL_POINTER;
  // Making a mirror can unload classes. Any class that can be unloaded has one, or its elements do.
  std::vector<jobject> mirrors;
  mirrors.reserve(classes.size());
  for (Class* cls : classes) mirrors.push_back(to_local(object_at(cls->element().mirror)));
  for (size_t i = 0; i < classes.size(); ++i) {
    if (mirrors[i] == nullptr || classes[i]->is_array()) mirrors[i] = to_local(mirror_of(*classes[i]));
  }
  *result = static_cast<jclass*>(std::calloc(mirrors.size() + 1, sizeof(jclass)));
  if (*result == nullptr) return JVMTI_ERROR_OUT_OF_MEMORY;
  std::ranges::transform(mirrors, *result, [](jobject mirror) { return static_cast<jclass>(mirror); });
  *count = static_cast<jint>(mirrors.size());
  return JVMTI_ERROR_NONE;
}

// In the order of their ids, which a seed repeats.
template <class IsWanted>
std::vector<Class*> loaded_classes(IsWanted is_wanted) {
  std::vector<Class*> classes;
  for_each_class([&](Class& cls) {
    if (!cls.is_primitive() && cls.state != Class::State::defining && is_wanted(cls)) classes.push_back(&cls);
  });
  return classes;
}

jvmtiError get_loaded_classes(jvmtiEnv* /*env*/, jint* count, jclass** result) {
  return when_live([&] { return give_classes(loaded_classes([](Class& /*cls*/) { return true; }), count, result); });
}

jvmtiError get_loaders_classes(jvmtiEnv* /*env*/, jobject loader_object, jint* count, jclass** result) {
  return when_live([&] {
    const Loader& loader = loader_of(from_jni(loader_object));
    const auto is_found_by_name = [&](Class& cls) {
      return cls.element().is_primitive() || loader.loaded(cls.element().name) == &cls.element();
    };
    return give_classes(loaded_classes(is_found_by_name), count, result);
  });
}

jvmtiError get_named_module(jvmtiEnv* /*env*/, jobject loader, const char* package_name, jobject* module) {
  return when_live([&] {
    if (package_name == nullptr || module == nullptr) return JVMTI_ERROR_NULL_POINTER;
    if (loader != nullptr && !is_instance(from_jni(loader), *class_loader_class)) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    const Package* package = modules_of(loader_of(from_jni(loader))).find_package(package_name);
    *module = package != nullptr ? to_local(object_at(*package->module->object)) : nullptr;
    return JVMTI_ERROR_NONE;
  });
}

jvmtiError get_object_size(jvmtiEnv* /*env*/, jobject object, jlong* size) {
  return when_live([&] {
    if (from_jni(object) == nullptr) return JVMTI_ERROR_INVALID_OBJECT;
    return give(size, static_cast<jlong>(shaped_size(from_jni(object))));
  });
}

// Once the program runs, only a jar will do.
jvmtiError add_to_boot_search(jvmtiEnv* /*env*/, const char* place) {
  if (place == nullptr) return JVMTI_ERROR_NULL_POINTER;
  if (phase != JVMTI_PHASE_ONLOAD && !is_jar(place)) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  append_to_boot_path(options(), place);
  return JVMTI_ERROR_NONE;
}

jvmtiError add_to_system_search(jvmtiEnv* /*env*/, const char* place) {
  if (place == nullptr) return JVMTI_ERROR_NULL_POINTER;
  if (phase == JVMTI_PHASE_ONLOAD) {
    agent_support::append_to_initial_class_path(place);
    return JVMTI_ERROR_NONE;
  }
  return when_live([&] {
    if (!is_jar(place)) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    return agent_support::append_to_class_path(place) ? JVMTI_ERROR_NONE : JVMTI_ERROR_CLASS_LOADER_UNSUPPORTED;
  });
}

}  // namespace

void add_class_functions(Table& table) {
  table.GetLoadedClasses = get_loaded_classes;
  table.GetClassLoaderClasses = get_loaders_classes;
  table.GetNamedModule = get_named_module;
  table.GetObjectSize = get_object_size;
  table.AddToBootstrapClassLoaderSearch = add_to_boot_search;
  table.AddToSystemClassLoaderSearch = add_to_system_search;
}

}  // namespace peep::vm::jvmti
