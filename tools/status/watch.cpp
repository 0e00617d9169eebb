#include "tools/status/watch.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <thread>

#include "stats/plumbing/descriptor.h"
#include "tools/status/rate_text.h"

namespace peep::tools {
namespace {

using WatchClock = std::chrono::steady_clock;

bool can_redraw_output() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

// Overwrites the last screen, which does not flicker as clearing would. Each write leaves the terminal as it found
// it, so Ctrl-C needs no handler.
std::string redrawn(std::string_view screen, bool is_first) {
  constexpr std::string_view kClear = "\x1b[2J", kHome = "\x1b[H", kClearLine = "\x1b[K", kClearBelow = "\x1b[J";
  constexpr std::string_view kClip = "\x1b[?7l", kWrap = "\x1b[?7h";
  std::string text = std::string(is_first ? kClear : "").append(kHome).append(kClip);
  for (const char c : screen) {
    if (c == '\n') text += kClearLine;
    text += c;
  }
  return text.append(kClearBelow).append(kWrap);
}

void sleep_while_running(const stats::PageReader& page, WatchClock::time_point deadline) {
  constexpr std::chrono::milliseconds kLongestNap{100};
  while (WatchClock::now() < deadline && page.is_running()) {
    std::this_thread::sleep_until(std::min(deadline, WatchClock::now() + kLongestNap));
  }
}

}  // namespace

void watch_vm(const stats::PageReader& page, const WatchOptions& options) {
  const bool redraws = can_redraw_output();
  if (!options.json && !redraws) stats::print_output(format_rate_heading());
  stats::Snapshot earlier = snapshot_at_start(page.read());
  WatchClock::time_point deadline = WatchClock::now();
  for (int64_t number = 1;; ++number) {
    const bool is_last = !page.is_running() || number == options.count;
    const stats::Snapshot later = page.read();
    stats::print_output(options.json ? stats::snapshot_json(later) + "\n"
                        : redraws    ? redrawn(format_rate_screen(earlier, later), number == 1)
                                     : format_rate_line(earlier, later));
    if (is_last) return;
    earlier = later;
    // Keep the beat, and skip the ticks missed while this process was stopped.
    deadline += options.interval * (1 + (WatchClock::now() - deadline) / options.interval);
    sleep_while_running(page, deadline);
  }
}

}  // namespace peep::tools
