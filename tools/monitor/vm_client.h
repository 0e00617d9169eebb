#pragma once

#include <sys/types.h>

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace peep::monitor {

using Words = std::vector<std::string>;

// Whether the VM has a view of this name that gathers figures while it is open.
bool is_view_name(const std::string& name);

// Passes the page's requests on to the VM's control socket. Callable from any thread, and must outlive the threads
// that it starts. Its functions throw Refusal.
class VmClient {
 public:
  explicit VmClient(pid_t pid) : pid_(pid) {}

  // The JSON answer to a question that the page repeats. Empty if the VM takes over a second: asking again goes on
  // waiting for the same answer. However many tabs ask, the VM has each question at most once at a time, and a walk of
  // the heap is reused for nine times as long as it took.
  std::optional<std::string> ask(const Words& words);

  // Does something, and returns the reply as text. Later questions get later answers.
  std::string command(Words words);

  // For the server's own requests, which no question need wait for.
  void tell(const Words& words) const { exchange(words, /*as_json=*/true); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Answer {
    std::optional<Clock::time_point> good_until;  // Empty until it has come.
    std::string text;
    bool is_failure = false;
  };

  void fetch(const Words& words, const std::shared_ptr<Answer>& answer);
  std::string exchange(const Words& words, bool as_json) const;

  const pid_t pid_;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::map<Words, std::shared_ptr<Answer>> answers_;
  Clock::duration last_walk_ = std::chrono::milliseconds(500);
  int requests_waiting_ = 0;
  int commands_waiting_ = 0;
};

}  // namespace peep::monitor
