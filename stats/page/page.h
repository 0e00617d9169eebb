// Reads the statistics of any running VM from its shared page, with no help from that VM.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "stats/counters/statistics.h"

namespace peep::stats {

struct Snapshot : Statistics {
  pid_t pid = 0;
  std::string command;        // The class or jar and its arguments: the user's text, so escape it.
  int64_t start_time_ms = 0;  // Since the epoch.
};

class PageReader {
 public:
  // Throws std::runtime_error that says why.
  explicit PageReader(pid_t pid);
  PageReader(PageReader&& other) noexcept;
  ~PageReader();

  // Never waits for the VM, and is never torn. Once the VM has ended it gives the last figures. Callable from any
  // thread.
  Snapshot read() const;

  // True for a stopped VM too.
  bool is_running() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// This user's VMs, in order of pid. Clears the files that killed ones left. Throws std::runtime_error if the folder
// exists and cannot be used.
std::vector<pid_t> running_vms();

// One flat object on one line: pid, command, startTime, the statistics with times in seconds, and the counters.
std::string snapshot_json(const Snapshot& snapshot);

}  // namespace peep::stats
