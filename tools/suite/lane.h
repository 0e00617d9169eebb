// One VM, which forks for one order at a time: see stats/suite/protocol.h.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <set>

#include "stats/plumbing/descriptor.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/process.h"
#include "tools/suite/orders.h"
#include "tools/suite/settings.h"

namespace peep::tools::suite {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// For all the VMs that this process starts. Returns the same as words for a shell, each with a space after it.
std::string set_tests_environment();
// For a class of tools/suite/java/.
JavaCommandLine runner_command_line(const RunSettings& settings, const std::string& main_class);

// Failures of the VM itself are thrown as std::runtime_error.
class Lane {
 public:
  // Starts the VM, and does not wait for it.
  explicit Lane(const RunSettings& settings);
  Lane(const Lane&) = delete;
  ~Lane();

  int socket() const { return socket_.get(); }
  bool is_idle() const { return is_ready_ && !is_busy_; }
  // It must then be replaced.
  bool is_broken() const { return is_broken_; }

  // It must be idle.
  void begin(const Fields& order);
  // For when the socket is readable. Returns the reply once that is whole.
  std::optional<Reply> receive();
  // Returns the reply so far if the order has taken too long, which breaks the lane.
  std::optional<Reply> give_up_if_late();

 private:
  void absorb(const stats::suite::Message& message);
  void take_tally(const stats::suite::Message& message);
  Reply conclude(std::string breakdown);
  [[noreturn]] void fail_to_start(const std::string& reason);
  void remove_new_temporary_files() const;

  double timeout_seconds_;
  explore::FileView* files_;
  TemporaryFolder temporary_;
  std::set<std::filesystem::path> own_temporary_files_;
  stats::Descriptor socket_;
  CapturedOutput output_{"the tests' output", 16 << 10};
  std::optional<ChildProcess> process_;
  bool is_ready_ = false, is_busy_ = false, is_broken_ = false;
  Clock::time_point since_ = Clock::now();

  // Of the order that is under way.
  pid_t fork_ = 0;
  Reply reply_;
  std::vector<const reports::Method*> methods_;
  std::vector<LineWork> work_;
};

// For the runner's note `missing`.
std::string describe_missing_jars(const Fields& note);

}  // namespace peep::tools::suite
