#include "tools/launcher/jdk.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <stdexcept>

#include "stats/plumbing/environment.h"
#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "tools/plumbing/locations.h"

namespace peep::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPlacesOfJdks =
    "in JAVA_HOME, in PEEP_JDK_HOMES, on PATH, under /usr/lib/jvm or where it was built";

// All but JAVA_HOME, in the order of preference.
std::vector<fs::path> other_java_homes() {
  std::vector<fs::path> homes{PEEP_JDK_HOME};
  const auto add = [&](const std::vector<fs::path>& more) { homes.insert(homes.end(), more.begin(), more.end()); };
  if (const auto listed = stats::environment_variable("PEEP_JDK_HOMES")) add(split_path_list(*listed));
  if (const auto java = find_on_path("java")) add({fs::canonical(*java).parent_path().parent_path()});
  std::error_code no_such_folder;
  std::vector<fs::path> packaged(fs::directory_iterator("/usr/lib/jvm", no_such_folder), {});
  std::sort(packaged.begin(), packaged.end());
  add(packaged);
  add(split_path_list(PEEP_JDK_HOMES));
  return homes;
}

std::optional<Jdk> jdk_at_java_home() {
  const auto home = stats::environment_variable("JAVA_HOME");
  return home ? jdk_at(*home) : std::nullopt;
}

// Outside JAVA_HOME, one with a compiler is preferred to a bare runtime.
std::optional<Jdk> first_jdk(const std::function<bool(int feature)>& is_wanted) {
  if (auto jdk = jdk_at_java_home(); jdk && is_wanted(jdk->feature())) return jdk;
  std::optional<Jdk> runtime_only;
  for (const fs::path& home : other_java_homes()) {
    std::optional<Jdk> jdk = jdk_at(home);
    if (!jdk || !is_wanted(jdk->feature())) continue;
    if (fs::exists(jdk->javac())) return jdk;
    if (!runtime_only) runtime_only = jdk;
  }
  return runtime_only;
}

std::string describe(const Jdk& jdk) { return stats::escape_for_terminal(jdk.version + " at " + jdk.home.string()); }

[[noreturn]] void report_missing_jdk(const std::string& wanted, int feature) {
  std::vector<std::optional<Jdk>> jdks{jdk_at_java_home()};
  for (const fs::path& home : other_java_homes()) jdks.push_back(jdk_at(home));
  std::set<fs::path> seen;
  std::string found;
  for (const std::optional<Jdk>& jdk : jdks) {
    if (jdk && seen.insert(fs::canonical(jdk->home)).second) found += "\n  " + describe(*jdk);
  }
  throw std::runtime_error(fmt::format("Peep found no JDK {} {}.{}\n{}", wanted, kPlacesOfJdks,
                                       found.empty() ? "" : " It found:" + found, how_to_get_jdk(feature)));
}

Jdk supported_jdk_at(const fs::path& home) {
  std::optional<Jdk> jdk = jdk_at(home);
  // Some installers keep the JDK in a subfolder, with links to its commands.
  if (std::error_code none; !jdk) jdk = jdk_at(fs::canonical(home / "bin/java", none).parent_path().parent_path());
  if (!jdk) {
    throw std::runtime_error(
        fmt::format("{} is not a JDK's home, which has bin/java and a release file. --jdk takes such a folder, or {}.",
                    stats::escape_for_terminal(home.string()), stats::supported_jdks_text()));
  }
  if (!stats::is_supported_jdk(jdk->feature())) {
    throw std::runtime_error(
        fmt::format("Peep runs on JDK {}, and not on the JDK {}", stats::supported_jdks_text(), describe(*jdk)));
  }
  return *jdk;
}

}  // namespace

std::optional<Jdk> jdk_at(const fs::path& home) {
  if (home.empty()) return std::nullopt;
  std::error_code unreachable;
  const Jdk jdk{fs::absolute(home, unreachable), stats::read_jdk_version(home)};
  return jdk.feature() != 0 && fs::exists(jdk.java(), unreachable) ? std::optional(jdk) : std::nullopt;
}

std::optional<Jdk> installed_jdk(int feature) {
  return first_jdk([=](int found) { return found == feature; });
}

std::string how_to_get_jdk(int feature) {
  const std::string package = feature == 0 ? "default-jdk-headless (Debian 12 or 13)"
                                           : fmt::format("openjdk-{}-jdk-headless (Debian {}, not {})", feature,
                                                         feature == 17 ? 12 : 13, feature == 17 ? 13 : 12);
  return fmt::format("Install {}, or unpack any vendor's JDK and name its folder with --jdk HOME.", package);
}

std::string fault_in_jdk_choice(const std::string& choice) {
  if (choice.empty()) return "the value is empty";
  if (choice.starts_with("--")) return "the value is missing";
  const std::optional<int> feature = stats::parse_integer<int>(choice);
  if (!feature || stats::is_supported_jdk(*feature)) return "";
  return fmt::format("Peep runs on JDK {}, and not on JDK {}", stats::supported_jdks_text(), *feature);
}

Jdk find_jdk(const std::string& choice) {
  if (choice.empty()) {
    if (const auto jdk = first_jdk(stats::is_supported_jdk)) return *jdk;
    report_missing_jdk(stats::supported_jdks_text(), 0);
  }
  if (const std::string fault = fault_in_jdk_choice(choice); !fault.empty()) throw std::runtime_error(fault);
  const std::optional<int> feature = stats::parse_integer<int>(choice);
  if (!feature) return supported_jdk_at(choice);
  if (const auto jdk = installed_jdk(*feature)) return *jdk;
  report_missing_jdk(std::to_string(*feature), *feature);
}

std::string choice_of(const Jdk& jdk) {
  const std::optional<Jdk> preferred = installed_jdk(jdk.feature());
  std::error_code gone;
  return preferred && fs::equivalent(preferred->home, jdk.home, gone) ? std::to_string(jdk.feature())
                                                                      : jdk.home.string();
}

}  // namespace peep::tools
