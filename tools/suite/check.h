// `peep test` where no count is judged: for races alone, or to explore.
#pragma once

#include "tools/suite/gate.h"

namespace peep::tools::suite {

// Throws std::runtime_error.
Verdict check_without_counts(const GateSettings& settings);

}  // namespace peep::tools::suite
