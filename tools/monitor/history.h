#pragma once

#include <sys/types.h>

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "stats/page/page.h"

namespace peep::monitor {

// The latest samples of a VM's shared page, so that a browser that has just come, or was busy, misses nothing. It asks
// the VM nothing, so it goes on when the VM is slow or stopped. Callable from any thread.
class History {
 public:
  static constexpr std::chrono::milliseconds kInterval{250};

  explicit History(pid_t pid) : pid_(pid) {}

  // Throws std::runtime_error if the process has no page.
  void attach();

  // Takes a sample, and returns false once the VM has ended. Until the VM has a page, it tries to attach.
  bool sample();

  // For a process that ended, whether or not it became a VM.
  void finish();

  bool has_ended() const;

  // The present figures. Empty before the VM has a page.
  std::optional<stats::Snapshot> read() const;

  // The state, the samples from number `first` on that are still kept, and the number of the next.
  std::string json_from(size_t first);

 private:
  const pid_t pid_;
  mutable std::mutex mutex_;
  std::optional<stats::PageReader> page_;
  std::string problem_;  // Why there is no page.
  int failures_ = 0;
  bool has_ended_ = false;
  std::deque<std::string> samples_;
  size_t next_ = 0;
};

// The reply to a request for samples, which are JSON objects.
std::string batch_json(std::string_view state, std::string_view problem, size_t next,
                       const std::vector<std::string>& samples);

}  // namespace peep::monitor
