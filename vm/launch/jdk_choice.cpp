#include "vm/launch/jdk_choice.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <stdexcept>

#include "stats/options/jdk_version.h"
#include "vm/jdk/jdk17/jdk17.h"
#include "vm/jdk/jdk21/jdk21.h"
#include "vm/jdk/jdk25/jdk25.h"

namespace peep::vm {
namespace {

std::filesystem::path find_java_home() {
  Dl_info launcher{};
  if (dladdr(dlsym(RTLD_DEFAULT, "JLI_Launch"), &launcher) == 0) {
    throw std::runtime_error(fmt::format(
        "this library must be loaded by the launcher of OpenJDK {}: java -XXaltjvm=DIR", stats::supported_jdks_text()));
  }
  return std::filesystem::canonical(launcher.dli_fname).parent_path().parent_path();
}

}  // namespace

std::span<const Release* const> known_releases() {
  static const std::array<const Release*, stats::kSupportedJdks.size()> releases{&jdk17(), &jdk21(), &jdk25()};
  return releases;
}

std::string adopt_launchers_jdk() {
  const std::filesystem::path home = find_java_home();
  const std::string version = stats::read_jdk_version(home);
  // A runtime that has been trimmed of its release file is taken for the oldest.
  const int feature = version.empty() ? stats::kSupportedJdks.front() : stats::feature_of(version);
  for (const Release* known : known_releases()) {
    if (known->facts.feature == feature) release = known;
  }
  if (release != nullptr) return home;
  throw std::runtime_error(
      fmt::format("{} is JDK {}, and Peep runs on OpenJDK {}", home.string(), version, stats::supported_jdks_text()));
}

}  // namespace peep::vm
