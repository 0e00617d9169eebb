// What `peep ps` and `peep stat` print about a VM at one instant.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "stats/page/page.h"

namespace peep::tools {

// A heading and a line for each VM.
std::string format_vm_list(std::span<const stats::Snapshot> vms);
std::string format_vm_list_json(std::span<const stats::Snapshot> vms);

// A line for each statistic and each counter.
std::string format_snapshot(const stats::Snapshot& snapshot);

// Hours, minutes and seconds.
std::string format_uptime(const stats::Snapshot& snapshot);

inline int64_t used_heap(const stats::Snapshot& snapshot) {
  return snapshot.size_heap - snapshot.counters[stats::Tag::heap_free];
}

}  // namespace peep::tools
