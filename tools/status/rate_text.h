// What `peep stat --interval` prints about the time between two snapshots of a VM.
#pragma once

#include <string>

#include "stats/page/page.h"

namespace peep::tools {

// Fits 80 columns by 24 lines.
std::string format_rate_screen(const stats::Snapshot& earlier, const stats::Snapshot& later);

std::string format_rate_heading();
std::string format_rate_line(const stats::Snapshot& earlier, const stats::Snapshot& later);

// The VM as it was at its start, so that a first snapshot has averages for rates.
stats::Snapshot snapshot_at_start(const stats::Snapshot& snapshot);

}  // namespace peep::tools
