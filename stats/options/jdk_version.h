// Which JDKs Peep runs on.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

namespace peep::stats {

// Feature releases, oldest first.
inline constexpr std::array kSupportedJdks{17, 21, 25};

bool is_supported_jdk(int feature);

// "17, 21 or 25".
std::string supported_jdks_text();

// Such as "17.0.15", from the JDK's release file. Empty if the folder has none.
std::string read_jdk_version(const std::filesystem::path& home);

// 17 for "17.0.15", and 8 for "1.8.0_402". 0 if it is no version.
int feature_of(std::string_view version);

// Each feature release has a major version of class files to itself.
constexpr int class_file_version_of(int feature) { return feature + 44; }

}  // namespace peep::stats
