#pragma once

#include <chrono>

#include "stats/page/page.h"

namespace peep::tools {

struct WatchOptions {
  std::chrono::milliseconds interval;
  int count = 0;  // 0 for no limit.
  bool json = false;
};

// Prints a reading now and after each interval, and a last one when the VM ends. A terminal gets a view that
// refreshes, and anything else a line for each reading.
void watch_vm(const stats::PageReader& page, const WatchOptions& options);

}  // namespace peep::tools
