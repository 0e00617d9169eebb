#include "vm/jdk/common/properties.h"

#include <fmt/core.h>

#include <cstdlib>

#include "vm/host/processor/processor.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

// As Debian's OpenJDK has it.
std::string native_library_path() {
  const char* given = std::getenv("LD_LIBRARY_PATH");
  return fmt::format("{0}/usr/java/packages/lib:/usr/lib/{1}/jni:/lib/{1}:/usr/lib/{1}:/usr/lib/jni:/lib:/usr/lib",
                     given != nullptr ? std::string(given) + ":" : "", processor::kMultiarchName);
}

}  // namespace

std::string_view library::command_property() { return "sun.java.command"; }

std::vector<std::pair<std::string, std::string>> properties::defaults(const std::string& java_home) {
  return {
      {"java.home", java_home},
      {"sun.boot.library.path", java_home + "/lib"},
      {"java.library.path", native_library_path()},
      {"java.class.path", ""},
      {"java.vm.name", "Peep"},
      {"java.vm.version", PEEP_VERSION},
      {"java.vm.vendor", "Peep"},
      {"java.vm.info", "interpreted mode"},
      {"java.vm.specification.name", "Java Virtual Machine Specification"},
      {"java.vm.specification.vendor", "Oracle Corporation"},
      {"java.vm.specification.version", std::to_string(library::feature_release())},
      {"jdk.debug", "release"},
      // An interpreter gains nothing from the accessor classes that reflection would generate.
      {"sun.reflect.inflationThreshold", "2147483647"},
  };
}

bool properties::is_from_launcher(std::string_view argument) {
  return argument.starts_with("-Dsun.java.") || argument.starts_with("-Djava.class.path=");
}

std::string properties::given(std::string_view name) {
  std::string last;
  for (const auto& [key, value] : options().properties) {
    if (key == name) last = value;
  }
  return last;
}

std::string properties::joined_arguments() {
  std::string joined;
  for (const std::string& argument : options().arguments) joined += (joined.empty() ? "" : " ") + argument;
  return joined;
}

std::vector<std::pair<std::string, std::string>> properties::for_agents() {
  return {{std::string(library::command_property()), options().java_command()},
          {"sun.jvm.flags", ""},
          {"sun.jvm.args", joined_arguments()}};
}

}  // namespace peep::vm
