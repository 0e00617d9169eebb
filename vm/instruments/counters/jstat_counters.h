// What the JDK's jps and jstat see of this VM.
#pragma once

#include <memory>

#include "stats/counters/statistics.h"
#include "stats/page/hsperf_file.h"

namespace peep::vm {

// Null with -XX:-UsePerfData, or if the file cannot be made.
std::unique_ptr<stats::HsperfFile> open_jstat_counters(const stats::Statistics& first);

void post_jstat_counters(stats::HsperfFile& file, const stats::Statistics& statistics);

}  // namespace peep::vm
