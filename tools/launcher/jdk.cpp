#include "tools/launcher/jdk.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "stats/plumbing/environment.h"
#include "tools/plumbing/locations.h"

namespace peep::tools {
namespace {

namespace fs = std::filesystem;

// Reading the release file is far quicker than asking `java -version`.
std::string read_version(const fs::path& home) {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  std::ifstream release(home / "release");
  for (std::string line; std::getline(release, line);) {
    if (line.starts_with(kKey)) return line.substr(kKey.size(), line.rfind('"') - kKey.size());
  }
  return "";
}

}  // namespace

std::optional<Jdk> first_jdk(int feature_version, const std::vector<fs::path>& homes) {
  std::optional<Jdk> runtime_only;
  for (const fs::path& home : homes) {
    const Jdk jdk{home, read_version(home)};
    if (std::strtol(jdk.version.c_str(), nullptr, 10) != feature_version || !fs::exists(jdk.java())) continue;
    if (fs::exists(jdk.javac())) return jdk;
    if (!runtime_only) runtime_only = jdk;
  }
  return runtime_only;
}

std::vector<fs::path> installed_java_homes() {
  std::error_code no_such_folder;
  std::vector<fs::path> homes(fs::directory_iterator("/usr/lib/jvm", no_such_folder), {});
  std::sort(homes.begin(), homes.end());
  if (const auto java = find_on_path("java")) {
    homes.insert(homes.begin(), fs::canonical(*java).parent_path().parent_path());
  }
  return homes;
}

Jdk find_jdk17() {
  if (const auto java_home = stats::environment_variable("JAVA_HOME")) {
    if (const auto jdk = first_jdk(17, {*java_home})) return *jdk;
  }
  std::vector<fs::path> homes = installed_java_homes();
  homes.insert(homes.begin(), PEEP_JDK_HOME);
  if (const auto jdk = first_jdk(17, homes)) return *jdk;
  throw std::runtime_error(
      "Peep needs a JDK 17, and found none in JAVA_HOME, on PATH or under /usr/lib/jvm. "
      "Install one (Debian: apt-get install openjdk-17-jdk-headless), or point JAVA_HOME at one.");
}

}  // namespace peep::tools
