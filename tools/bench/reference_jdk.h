#pragma once

#include "tools/launcher/jdk.h"

namespace peep::tools::bench {

// The JDK 25 that Peep is measured against: PEEP_JDK25_HOME, an installed one, or else conda-forge's, which micromamba
// puts in Peep's cache. Throws std::runtime_error that says what to install.
Jdk find_or_install_jdk25();

}  // namespace peep::tools::bench
