#include "stats/options/jdk_version.h"

#include <algorithm>
#include <charconv>
#include <fstream>

namespace peep::stats {

bool is_supported_jdk(int feature) { return std::ranges::count(kSupportedJdks, feature) != 0; }

std::string supported_jdks_text() {
  std::string text;
  for (const int feature : kSupportedJdks) {
    if (!text.empty()) text += feature == kSupportedJdks.back() ? " or " : ", ";
    text += std::to_string(feature);
  }
  return text;
}

// Reading the release file is far quicker than asking `java -version`.
std::string read_jdk_version(const std::filesystem::path& home) {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  std::ifstream release(home / "release");
  for (std::string line; std::getline(release, line);) {
    if (line.starts_with(kKey)) return line.substr(kKey.size(), line.rfind('"') - kKey.size());
  }
  return "";
}

int feature_of(std::string_view version) {
  if (version.starts_with("1.")) version.remove_prefix(2);
  int feature = 0;
  std::from_chars(version.begin(), version.end(), feature);
  return feature;
}

}  // namespace peep::stats
