// Which JDK this folder serves.
#include <fmt/core.h>

#include <fstream>
#include <stdexcept>
#include <string>

#include "vm/jdk/common/release.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {

int library::feature_release() { return 17; }

void release::check_version() {
  std::ifstream file(options().java_home + "/release");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("JAVA_VERSION=") && !line.starts_with("JAVA_VERSION=\"17")) {
      throw std::runtime_error(fmt::format("{} has {}, and Peep needs OpenJDK 17: install openjdk-17-jdk-headless",
                                           options().java_home, line));
    }
  }
}

}  // namespace peep::vm
