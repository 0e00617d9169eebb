#include "vm/jdk/common/properties.h"

#include <fmt/core.h>

#include <cstdlib>

#include "vm/host/processor/processor.h"
#include "vm/runtime/library.h"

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

bool properties::asks_for_jmx_agent(std::string_view argument) {
  constexpr std::string_view kPrefix = "-Dcom.sun.management.jmxremote";
  if (!argument.starts_with(kPrefix)) return false;
  const std::string_view rest = argument.substr(kPrefix.size());
  return rest.empty() || rest[0] == '=' || rest.starts_with(".port=");
}

}  // namespace peep::vm
