// `peep test --debug`.
#pragma once

#include <string>

#include "tools/suite/settings.h"
#include "tools/suite/verdict.h"

namespace peep::tools::suite {

// Runs the first test that has failed once more, just as it did, for a debugger at that address.
void debug_first_failure(const Verdict& verdict, RunSettings settings, const std::string& address);

}  // namespace peep::tools::suite
