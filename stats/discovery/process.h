// What the kernel says of another process.
#pragma once

#include <sys/types.h>

#include <optional>

#include "stats/counters/statistics.h"
#include "stats/plumbing/descriptor.h"

namespace peep::stats {

struct ProcessStatus {
  char state = 0;  // As ps shows it: 'T' is stopped by a signal, and 't' by a tracer. 0 if there is no such process.
  pid_t parent = 0;
  std::optional<CpuTime> cpu_time;  // Nothing once it has begun to end, whether or not its parent has waited for it.
};

// The descriptor never follows a pid to its next owner.
Descriptor open_process_status(pid_t pid);
ProcessStatus read_process_status(const Descriptor& status);
ProcessStatus process_status(pid_t pid);

// False for one that has ended, even if its parent has not yet waited for it.
bool process_exists(pid_t pid);

}  // namespace peep::stats
