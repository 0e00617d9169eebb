#include "tools/replies/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "stats/control/control_socket.h"
#include "stats/plumbing/text.h"

namespace peep::tools {
namespace {

// Drawn with nothing but carriage returns, which every terminal knows.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (width_ != 0) stats::write_all(STDERR_FILENO, fmt::format("\r{:{}}\r", "", width_));
  }

  void show(std::string_view stage, int percent) {
    const std::string text = fmt::format("peep: {} {}%", stats::escape_for_terminal(stage), percent);
    width_ = std::max(width_, text.size());
    stats::write_all(STDERR_FILENO, fmt::format("\r{:{}}", text, width_));
  }

 private:
  size_t width_ = 0;
};

}  // namespace

std::string ask_showing_progress(pid_t pid, const stats::Request& request) {
  if (isatty(STDERR_FILENO) == 0) return stats::ask_vm(pid, request.line());
  ProgressLine line;
  return stats::ask_vm(pid, request.line(), [&](std::string_view stage, int percent) { line.show(stage, percent); });
}

}  // namespace peep::tools
