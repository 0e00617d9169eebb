// Which lines a test has grown on. Each function fills in TestVerdict::lines.
#pragma once

#include "tools/suite/method_summary.h"
#include "tools/suite/verdict.h"

namespace peep::tools::suite {

// Exactly, from the same test's run on the old classes.
void blame_growth(TestVerdict& test, const std::vector<LineWork>& old_work);

// The lines that it ran and that have been edited, and if those cost less than it has grown by, the costliest too.
void blame_edits(TestVerdict& test, const MethodSummary& before, const MethodSummary& after);

// Adds those that cost it most.
void blame_costs(TestVerdict& test);

}  // namespace peep::tools::suite
