// `peep test`: runs the tests, and judges them by the baseline or updates that.
#pragma once

#include <string>

#include "tools/suite/settings.h"
#include "tools/suite/verdict.h"

namespace peep::tools::suite {

struct GateSettings {
  RunSettings run;
  std::string baseline_path = "peep-baseline.txt";
  std::string old_class_path{};
  reports::Budgets budgets{};
  std::optional<explore::Settings> exploration{};  // in place of judging counts
  bool is_update = false, is_strict = false;
  bool needs_baseline = false;  // even with --races
};

// Throws std::runtime_error.
Verdict run_gate(GateSettings settings);

}  // namespace peep::tools::suite
