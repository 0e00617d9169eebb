#pragma once

#include "tools/reports/output.h"
#include "tools/reports/view.h"

namespace peep::tools::reports {

// Writes the Profile message of pprof's profile.proto, with every measure of the view's profile as a sample type.
// A pprof file is that message gzipped, which is the business of `out`.
void write_pprof(Output& out, const Report& report, const View& view);

}  // namespace peep::tools::reports
