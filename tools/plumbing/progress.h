#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace peep::tools {

// Shows on standard error how far a long job has come: on a terminal as one line that changes, and elsewhere as a line
// now and then.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  // Shows the text if it is time to.
  void update(const std::function<std::string()>& text);
  // A line that stays.
  void announce(const std::string& text);
  // Before other output.
  void erase();

 private:
  bool is_on_terminal_;
  bool has_line_ = false;
  std::chrono::milliseconds interval_;
  std::optional<std::chrono::steady_clock::time_point> next_;  // from the first update
};

}  // namespace peep::tools
