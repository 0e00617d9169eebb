// Which lines a test has grown on. Each function fills in TestVerdict::lines.
#pragma once

#include "tools/suite/method_summary.h"
#include "tools/suite/verdict.h"

namespace peep::tools::suite {

// Exactly, from the same test's run on the old classes.
void blame_growth(TestVerdict& test, const std::vector<LineWork>& old_work);

// The lines that it ran and that have been edited; or if there are none, those that cost it most.
void blame_edits(TestVerdict& test, const MethodSummary& before, const MethodSummary& after);

// Those that cost it most.
void blame_costs(TestVerdict& test);

}  // namespace peep::tools::suite
