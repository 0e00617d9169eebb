#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace peep::tools {

struct Jdk {
  std::filesystem::path home;
  std::string version;  // Such as "17.0.15".

  std::string java() const { return home / "bin/java"; }
  std::string javac() const { return home / "bin/javac"; }
};

// The first of `homes` that holds Java `feature_version`. One with a compiler is preferred to a bare runtime.
std::optional<Jdk> first_jdk(int feature_version, const std::vector<std::filesystem::path>& homes);

// The home of the `java` on PATH, then everything under /usr/lib/jvm.
std::vector<std::filesystem::path> installed_java_homes();

// JAVA_HOME if it is Java 17, or else another. Throws std::runtime_error that says what to install.
Jdk find_jdk17();

}  // namespace peep::tools
