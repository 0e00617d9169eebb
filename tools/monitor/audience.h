#pragma once

#include <atomic>
#include <chrono>

namespace peep::monitor {

// Whether some page still needs a server that is about to end with its program. Callable from any thread.
class Audience {
 public:
  // A page has fetched one of its files, or some samples.
  void note_loading() { loaded_at_ = Clock::now(); }
  void note_reading() { read_at_ = Clock::now(); }

  // Returns once a page that is open, or still loading, has had the time to learn that the program has ended.
  void see_off() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::atomic<Clock::time_point> loaded_at_{Clock::time_point::min()}, read_at_{Clock::time_point::min()};
};

}  // namespace peep::monitor
