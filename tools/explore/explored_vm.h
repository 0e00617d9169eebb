// The VM that `peep explore` forks its runs from: see stats/schedules/exploration.h.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "stats/schedules/exploration.h"
#include "tools/explore/file_view.h"
#include "tools/explore/orphans.h"
#include "tools/explore/settings.h"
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
  std::vector<uint64_t> highlights{};
  std::vector<stats::SiteSighting> sightings{};
  std::optional<std::set<std::string>> unmatched{};
  std::string story{};

  bool has_failed() const { return outcome.ending != stats::Ending::passed; }
  bool fails_like(const Run& other) const {
    return outcome.ending == other.outcome.ending && outcome.status == other.outcome.status && cause == other.cause;
  }
  stats::Schedule schedule() const { return {order.seed, order.step_limit, deviations}; }
};

class ExploredVm {
 public:
  // With a schedule it only follows that, as a replay does. `on_wait` is called several times a second while the VM is
  // waited for.
  ExploredVm(const Settings& settings, size_t lanes, const std::optional<stats::Schedule>& schedule,
             std::function<void()> on_wait);

  // Waits until the program starts a thread or ends, and returns false if the deadline comes first.
  bool await_start(Clock::time_point deadline);
  // The program's only run, if it ended without forking.
  const std::optional<Run>& lone_run() const { return lone_run_; }

  void teach(const std::vector<stats::SiteShare>& shares);

  size_t lane_count() const { return lanes_.size(); }
  size_t running() const;
  // Some lane must be free.
  void begin(const stats::Order& order, const std::vector<stats::Deviation>& deviations = {},
             const std::vector<uint64_t>& highlights = {});
  // The next run to end, or nothing at the deadline. Throws std::runtime_error if the VM has died, and Obstacle.
  std::optional<Run> await_run(Clock::time_point deadline);

  // Ends the VM and puts the files back, as the destructor would. Throws Obstacle if that fails.
  void end();
  // Of a run under way that has taken far longer than any that has ended.
  std::optional<std::string> describe_stuck_run() const;

  // Whether some run has changed a file or started a process. That is undone whenever no run is under way, so runs at
  // the same time can disturb each other.
  bool has_touched_outside() const { return has_touched_outside_; }
  const FileView& files() const { return files_; }

  // What the program has written, to either stream, since the last call. Of the forked runs only told ones write.
  std::string take_output() { return output_.take(); }

 private:
  struct Lane {
    stats::Descriptor socket;
    std::optional<Run> run{};
    bool has_outcome = false;
    Clock::time_point since = Clock::now();

    double seconds() const { return std::chrono::duration<double>(Clock::now() - since).count(); }
  };

  // A lane with something to read, or null at the deadline.
  Lane* await_lane(Clock::time_point deadline);
  void check_patience(const Lane& lane) const;
  void absorb(Lane& lane, const stats::Message& message);
  static Run conclude(Lane& lane, int wait_status);
  void clear_up();

  // In this order, so that the VM ends first, then what it has started, and then the files are put back.
  FileView files_;
  Orphans orphans_;
  std::vector<Lane> lanes_;
  CapturedOutput output_{"the program's output", 1 << 20};
  std::optional<TemporaryFolder> schedule_folder_;
  std::optional<ChildProcess> process_;  // Every run ends with it.
  std::optional<Run> lone_run_;
  std::function<void()> on_wait_;
  std::optional<double> seconds_for_each_run_;
  std::optional<double> slowest_seconds_;
  std::string translations_;
  bool has_spawned_ = false, has_touched_outside_ = false;
};

}  // namespace peep::tools::explore
