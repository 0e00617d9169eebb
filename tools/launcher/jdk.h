#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "stats/options/jdk_version.h"

namespace peep::tools {

struct Jdk {
  std::filesystem::path home;
  std::string version;  // Such as "17.0.15".

  int feature() const { return stats::feature_of(version); }
  std::string java() const { return home / "bin/java"; }
  std::string javac() const { return home / "bin/javac"; }
};

// The Java at `home`, of whatever version.
std::optional<Jdk> jdk_at(const std::filesystem::path& home);

// The installed JDK that Peep prefers among those of a feature release.
std::optional<Jdk> installed_jdk(int feature);

// A sentence on how to come by a JDK of this feature release, or with 0 of any that Peep supports.
std::string how_to_get_jdk(int feature);

// Why no machine could satisfy this value of --jdk. Empty if one could.
std::string fault_in_jdk_choice(const std::string& choice);

// `choice` is the value of --jdk: a feature release, a JDK's home, or empty for the first that Peep supports. Throws
// std::runtime_error that says what there is instead.
Jdk find_jdk(const std::string& choice = "");

// The shortest value of --jdk that finds this one here.
std::string choice_of(const Jdk& jdk);

}  // namespace peep::tools
