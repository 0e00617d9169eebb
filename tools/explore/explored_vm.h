// The VM that `peep explore` forks its runs from: see stats/schedules/exploration.h.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "stats/schedules/exploration.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/process.h"

namespace peep::tools::explore {

using Clock = std::chrono::steady_clock;

// One run of the program, as far as it has been reported.
struct Run {
  stats::Order order{};
  stats::Outcome outcome{};
  std::string cause{};
  std::vector<stats::Deviation> deviations{};
  std::vector<stats::SiteSighting> sightings{};
  std::string story{};

  bool has_failed() const { return outcome.ending != stats::Ending::passed; }
  bool fails_like(const Run& other) const {
    return outcome.ending == other.outcome.ending && outcome.status == other.outcome.status && cause == other.cause;
  }
};

class ExploredVm {
 public:
  // `command_for` gives the command that starts the VM with this value of -Xpeep:explore. `on_wait` is called several
  // times a second while the VM is waited for.
  ExploredVm(const std::function<Command(const std::string&)>& command_for, uint64_t step_limit, size_t lanes,
             std::function<void()> on_wait);

  // Waits until the program starts a thread or ends, and returns false if the deadline comes first.
  bool await_start(Clock::time_point deadline);
  // The program's only run, if it ended without starting a thread.
  const std::optional<Run>& lone_run() const { return lone_run_; }

  void teach(const std::vector<stats::SiteShare>& shares);

  size_t lane_count() const { return lanes_.size(); }
  size_t running() const;
  // Some lane must be free.
  void begin(const stats::Order& order, const std::vector<stats::Deviation>& deviations = {});
  // The next run to end, or nothing at the deadline. Throws std::runtime_error if the VM has died.
  std::optional<Run> await_run(Clock::time_point deadline);

  // What the program has written, to either stream, since the last call. Of the forked runs only told ones write.
  std::string take_output() { return output_.take(); }

 private:
  struct Lane {
    stats::Descriptor socket;
    std::optional<Run> run{};
    bool has_outcome = false;
  };

  // A lane with something to read, or null at the deadline.
  Lane* await_lane(Clock::time_point deadline);
  static void absorb(Lane& lane, const stats::Message& message);
  static Run conclude(Lane& lane, int wait_status);

  std::vector<Lane> lanes_;
  CapturedOutput output_{"the program's output", 1 << 20};
  std::optional<ChildProcess> process_;  // Every run ends with it.
  std::optional<Run> lone_run_;
  std::function<void()> on_wait_;
};

}  // namespace peep::tools::explore
