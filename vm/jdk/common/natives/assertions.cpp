// Applies -ea, -da, -esa and -dsa.
#include <map>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

constexpr const char* kDirectives = "java/lang/AssertionStatusDirectives";
const KnownClass directives_class{kDirectives};
const KnownField<Array*> directives_classes{kDirectives, "classes", "[L"};
const KnownField<Array*> directives_class_enabled{kDirectives, "classEnabled", "[Z"};
const KnownField<Array*> directives_packages{kDirectives, "packages", "[L"};
const KnownField<Array*> directives_package_enabled{kDirectives, "packageEnabled", "[Z"};
const KnownField<bool> directives_default{kDirectives, "deflt"};

using Settings = std::map<std::string, bool, std::less<>>;  // by dotted name

struct Rules {
  Rules() {
    for (const auto& [pattern, enabled] : options().assertions) {
      if (pattern.empty()) {
        user_default = enabled;
      } else if (pattern.ends_with("...")) {
        packages[dotted(pattern.substr(0, pattern.size() - 3))] = enabled;
      } else {
        classes[dotted(pattern)] = enabled;
      }
    }
  }

  Settings classes, packages;
  bool user_default = false;
};

const Rules& rules() {
  static const Rules instance;
  return instance;
}

// The most specific rule wins. A rule for the unnamed package covers no other.
bool desired_status(Class& cls) {
  if (cls.is_primitive() || cls.is_array()) return false;
  const std::string name = cls.java_name();
  if (const auto rule = rules().classes.find(name); rule != rules().classes.end()) return rule->second;
  for (std::string package = dotted(cls.package());; package.resize(package.rfind('.'))) {
    if (const auto rule = rules().packages.find(package); rule != rules().packages.end()) return rule->second;
    if (package.find('.') == std::string::npos) break;
  }
  return cls.loader->is_boot() ? options().system_assertions : rules().user_default;
}

Array* names_of(const Settings& settings) {
  return new_array_from(*string_class, settings, [](const auto& setting) { return new_string(setting.first); });
}

Array* values_of(const Settings& settings) {
  Array* values = new_array(Type::z, static_cast<int32_t>(settings.size()));
  bool* next = values->data<bool>();
  for (const auto& [name, enabled] : settings) *next++ = enabled;
  return values;
}

Object* new_directives() {
  const Handle directives(library::new_blank_instance(*directives_class));
  directives.set(directives_classes, names_of(rules().classes));
  directives.set(directives_class_enabled, values_of(rules().classes));
  directives.set(directives_packages, names_of(rules().packages));
  directives.set(directives_package_enabled, values_of(rules().packages));
  directives.set(directives_default, rules().user_default);
  return directives;
}

}  // namespace

PEEP_EXPORT jboolean JVM_DesiredAssertionStatus(JNIEnv* /*env*/, jclass /*owner*/, jclass cls) {
  return serve(desired_status, cls);
}
PEEP_EXPORT jobject JVM_AssertionStatusDirectives(JNIEnv* /*env*/, jclass /*owner*/) { return serve(new_directives); }

}  // namespace peep::vm
