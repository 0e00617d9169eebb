#include "vm/instruments/agents/transforming.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "vm/host/jni/environment.h"
#include "vm/host/jni/references.h"
#include "vm/instruments/agents/class_lock.h"
#include "vm/instruments/agents/environment.h"
#include "vm/jdk/common/agent_support.h"
#include "vm/runtime/calls/native_prefixes.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/module_graph.h"
#include "vm/runtime/classes/redefinition.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm::jvmti {
namespace {

bool are_class_files_hooked = false;

enum class Occasion : uint8_t { load, redefinition, retransformation };

bool has_hook(const Environment& environment) {
  return environment.wants_class_files && environment.callbacks.ClassFileLoadHook != nullptr;
}

// The VM's own record comes first, since telling the library can load and run classes that call the agent.
void let_read_agents(Loader& loader, std::string_view class_name) {
  const size_t slash = class_name.rfind('/');
  const Package* package =
      slash != std::string_view::npos ? modules_of(loader).find_package(class_name.substr(0, slash)) : nullptr;
  if (package == nullptr || std::exchange(package->module->reads_agents, true)) return;
  if (!attempt([&] { agent_support::let_module_read_agents(object_at(*package->module->object)); })) take_exception();
}

void show_to(Environment& environment, ArrivingClass& file, jclass redefined) {
  const LocalScope locals;
  const std::string name(file.name);
  jobject loader = to_local(file.loader.object()), domain = to_local(file.protection_domain);
  jint size = 0;
  unsigned char* replacement = nullptr;
  environment.class_file_hook.run([&] {
    environment.callbacks.ClassFileLoadHook(
        &environment, jni_environment(), redefined, loader, name.empty() ? nullptr : name.c_str(), domain,
        static_cast<jint>(file.bytes.size()), file.bytes.data(), &size, &replacement);
  });
  if (replacement == nullptr) return;
  if (file.original.empty()) file.original = file.bytes;
  if (environment.capabilities.can_retransform_classes != 0 && file.untransformed.empty())
    file.untransformed = file.bytes;
  file.bytes.assign(replacement, replacement + std::max(size, 0));
  std::free(replacement);
}

// Agents that cannot retransform come first, and what they do stands.
void show_to_agents(ArrivingClass& file, Occasion occasion, jclass redefined) {
  check_native_stack();
  for (const bool can_retransform : {false, true}) {
    if (occasion == Occasion::retransformation && !can_retransform) continue;
    // NOLINTNEXTLINE(modernize-loop-convert): an agent can add one
    for (size_t i = 0; i < environments().size(); ++i) {
      Environment& environment = environments()[i];
      if (has_hook(environment) && (environment.capabilities.can_retransform_classes != 0) == can_retransform) {
        show_to(environment, file, redefined);
      }
    }
  }
  const bool may_call_agent = occasion == Occasion::load ? !file.original.empty() : are_class_files_hooked;
  if (may_call_agent) let_read_agents(file.loader, file.name);
}

void show_arriving_class(ArrivingClass& file) {
  const Linkage linkage;
  show_to_agents(file, Occasion::load, nullptr);
}

jvmtiError error_for(Refusal refusal) {
  switch (refusal) {
    case Refusal::none:
      return JVMTI_ERROR_NONE;
    case Refusal::unsupported_version:
      return JVMTI_ERROR_UNSUPPORTED_VERSION;
    case Refusal::bad_format:
      return JVMTI_ERROR_INVALID_CLASS_FORMAT;
    case Refusal::wrong_name:
      return JVMTI_ERROR_NAMES_DONT_MATCH;
    case Refusal::circularity:
      return JVMTI_ERROR_CIRCULAR_CLASS_DEFINITION;
    case Refusal::fails_verification:
      return JVMTI_ERROR_FAILS_VERIFICATION;
    case Refusal::hierarchy:
      return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED;
    case Refusal::class_modifiers:
      return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED;
    case Refusal::nest_record_or_seal:
      return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED;
    case Refusal::fields:
      return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED;
    case Refusal::method_added:
      return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_ADDED;
    case Refusal::method_deleted:
      return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_DELETED;
    case Refusal::method_modifiers:
      return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED;
    case Refusal::out_of_memory:
      return JVMTI_ERROR_OUT_OF_MEMORY;
    case Refusal::missing_class:
      return JVMTI_ERROR_INVALID_CLASS;
    case Refusal::unlinkable_class:
      break;
  }
  return JVMTI_ERROR_INTERNAL;
}

Class* class_or_null(jclass reference) {
  return is_instance(from_jni(reference), *class_class) ? &class_from_jni(reference) : nullptr;
}

std::vector<uint8_t> starting_bytes(const jvmtiClassDefinition& definition, Occasion occasion) {
  const ClassVersion& version = *class_from_jni(definition.klass).version;
  if (occasion == Occasion::retransformation) {
    return version.untransformed.empty() ? version.file.bytes : version.untransformed;
  }
  return {definition.class_bytes, definition.class_bytes + std::max(definition.class_byte_count, 0)};
}

// All or none.
jvmtiError replace_classes(std::span<const jvmtiClassDefinition> definitions, Occasion occasion) {
  std::vector<Class*> classes;
  for (const jvmtiClassDefinition& definition : definitions) {
    Class* cls = classes.emplace_back(class_or_null(definition.klass));
    if (cls == nullptr) return JVMTI_ERROR_INVALID_CLASS;
    if (!can_be_redefined(*cls)) return JVMTI_ERROR_UNMODIFIABLE_CLASS;
    if (occasion == Occasion::retransformation && cls->state == Class::State::failed) return JVMTI_ERROR_INVALID_CLASS;
    if (occasion == Occasion::redefinition && definition.class_bytes == nullptr) return JVMTI_ERROR_NULL_POINTER;
  }

  const Linkage linkage;
  const ClassLock lock(classes);
  std::vector<std::shared_ptr<ClassVersion>> versions;
  for (const jvmtiClassDefinition& definition : definitions) {
    Class& cls = class_from_jni(definition.klass);
    const Handle domain(from_jni(definition.klass)->get(library::mirror_protection_domain()));
    ArrivingClass file{*cls.loader, cls.name, domain, starting_bytes(definition, occasion)};
    show_to_agents(file, occasion, definition.klass);
    const NewVersion prepared = prepare_version(cls, std::move(file.bytes));
    if (prepared.refusal != Refusal::none) return error_for(prepared.refusal);
    versions.emplace_back(prepared.version)->untransformed = std::move(file.untransformed);
  }
  install_versions(versions);
  return JVMTI_ERROR_NONE;
}

jvmtiError redefine_classes(jvmtiEnv* env, jint count, const jvmtiClassDefinition* definitions) {
  if (Environment::of(env).capabilities.can_redefine_classes == 0) return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
  if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (definitions == nullptr) return JVMTI_ERROR_NULL_POINTER;
  return when_live([&] { return replace_classes(std::span(definitions, count), Occasion::redefinition); });
}

jvmtiError retransform_classes(jvmtiEnv* env, jint count, const jclass* classes) {
  if (Environment::of(env).capabilities.can_retransform_classes == 0) return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
  if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (classes == nullptr) return JVMTI_ERROR_NULL_POINTER;
  std::vector<jvmtiClassDefinition> definitions;
  for (jclass cls : std::span(classes, count)) definitions.push_back({cls, 0, nullptr});
  return when_live([&] { return replace_classes(definitions, Occasion::retransformation); });
}

jvmtiError is_modifiable(jvmtiEnv* /*env*/, jclass reference, jboolean* result) {
  return when_live([&] {
    const Class* cls = class_or_null(reference);
    if (cls == nullptr) return JVMTI_ERROR_INVALID_CLASS;
    return give(result, static_cast<jboolean>(can_be_redefined(*cls)));
  });
}

jvmtiError set_prefixes(jvmtiEnv* env, jint count, char** prefixes) {
  Environment& environment = Environment::of(env);
  if (environment.capabilities.can_set_native_method_prefix == 0) return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
  if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (prefixes == nullptr || std::count(prefixes, prefixes + count, nullptr) != 0) return JVMTI_ERROR_NULL_POINTER;
  environment.native_prefixes.assign(prefixes, prefixes + count);
  review_native_prefixes();
  return JVMTI_ERROR_NONE;
}

}  // namespace

void review_class_file_hooks() {
  are_class_files_hooked = phase == JVMTI_PHASE_LIVE && std::ranges::any_of(environments(), has_hook);
  events::class_arriving.listen(show_arriving_class, are_class_files_hooked);
}

void review_native_prefixes() {
  native_prefixes.clear();
  for (const Environment& environment : environments()) {
    native_prefixes.insert(native_prefixes.end(), environment.native_prefixes.begin(),
                           environment.native_prefixes.end());
  }
}

void add_transforming_functions(Table& table) {
  table.RedefineClasses = redefine_classes;
  table.RetransformClasses = retransform_classes;
  table.IsModifiableClass = is_modifiable;
  table.SetNativeMethodPrefixes = set_prefixes;
  table.SetNativeMethodPrefix = [](jvmtiEnv* env, const char* prefix) {
    return set_prefixes(env, prefix != nullptr ? 1 : 0, const_cast<char**>(&prefix));
  };
}

}  // namespace peep::vm::jvmti
