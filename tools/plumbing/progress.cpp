#include "tools/plumbing/progress.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "stats/plumbing/descriptor.h"

namespace peep::tools {

Progress::Progress() : is_on_terminal_(isatty(STDERR_FILENO) != 0), interval_(is_on_terminal_ ? 200 : 1000) {}

void Progress::update(const std::function<std::string()>& text) {
  constexpr std::chrono::milliseconds kLongestInterval{30'000};
  const auto now = std::chrono::steady_clock::now();
  if (!next_) next_ = now + interval_;
  if (now < *next_) return;
  if (is_on_terminal_) {
    stats::write_all(STDERR_FILENO, "\rpeep: " + text() + "\033[K");
    has_line_ = true;
  } else {
    stats::print_message(text());
    interval_ = std::min(2 * interval_, kLongestInterval);
  }
  next_ = now + interval_;
}

void Progress::announce(const std::string& text) {
  erase();
  stats::print_message(text);
}

void Progress::erase() {
  if (std::exchange(has_line_, false)) stats::write_all(STDERR_FILENO, "\r\033[K");
}

}  // namespace peep::tools
