// The system properties through which the VM and the launcher's options speak to the class library.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace peep::vm::properties {

constexpr std::string_view kClassPath = "java.class.path";
constexpr std::string_view kMaxDirectMemory = "sun.nio.MaxDirectMemorySize";
constexpr std::string_view kAppendedBootPath = "jdk.boot.class.path.append";

constexpr std::string_view kAddedModules = "jdk.module.addmods.";

// The launcher's module options, and the properties that the class library reads them from. Those that end in a dot
// can be repeated, and are numbered.
constexpr std::pair<std::string_view, std::string_view> kModuleOptions[] = {
    {"--add-modules=", kAddedModules},
    {"--add-opens=", "jdk.module.addopens."},
    {"--add-exports=", "jdk.module.addexports."},
    {"--add-reads=", "jdk.module.addreads."},
    {"--patch-module=", "jdk.module.patch."},
    {"--enable-native-access=", "jdk.module.enable.native.access."},
    {"--module-path=", "jdk.module.path"},
    {"--upgrade-module-path=", "jdk.module.upgrade.path"},
    {"--limit-modules=", "jdk.module.limitmods"},
};

constexpr std::string_view kPatchOfJdkModule = "--patch-module=java.";

// Those that the VM must supply, unless an option does.
std::vector<std::pair<std::string, std::string>> defaults(const std::string& java_home);

// The last value that the options give it, or empty.
std::string given(std::string_view name);

// The VM's arguments, with spaces between them.
std::string joined_arguments();

// What the VM puts in the agent properties.
std::vector<std::pair<std::string, std::string>> for_agents();

// Whether the launcher adds this -D option by itself, so that it is not one of the VM's arguments.
bool is_from_launcher(std::string_view argument);

}  // namespace peep::vm::properties
