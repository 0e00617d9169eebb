#include <fmt/core.h>

#include "vm/jdk/jdk25/jdk25.h"
#include "vm/runtime/classes/modules.h"

namespace peep::vm {
namespace {

std::string module_and_loader(Class& cls) {
  const std::string_view module = module_name_of(cls).name;
  return fmt::format("{} is in module '{}' with loader {}", cls.java_name(), module.empty() ? "unnamed module" : module,
                     describe_loader(*cls.loader));
}

std::string package_and_loader(const Class& cls) {
  return fmt::format("{} is in package '{}' with classloader {}", cls.java_name(),
                     cls.package().empty() ? "unnamed" : cls.package(), describe_loader(*cls.loader));
}

}  // namespace

std::string jdk25_describe_seal_breach(Class& cls, Class& sealed, SealBreach breach) {
  if (breach == SealBreach::other_module) {
    return fmt::format("Failed same module check: subclass {}, and sealed class {}", module_and_loader(cls),
                       module_and_loader(sealed));
  }
  if (breach == SealBreach::other_package) {
    return fmt::format("Failed same package check: non-public subclass {}, and sealed class {}",
                       package_and_loader(cls), package_and_loader(sealed));
  }
  return fmt::format("Failed listed permitted subclass check: class {} is not a permitted subclass of {}",
                     cls.java_name(), sealed.java_name());
}

}  // namespace peep::vm
