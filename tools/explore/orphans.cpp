#include "tools/explore/orphans.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include "stats/plumbing/numbers.h"

namespace peep::tools::explore {
namespace {

// Not every kernel has /proc/PID/task/TID/children.
std::set<pid_t> present_children() {
  std::set<pid_t> children;
  siginfo_t any{};
  if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return children;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path("/proc"), unreadable)) {
    const std::optional<pid_t> pid = stats::parse_integer<pid_t>(entry.path().filename().native());
    std::string status;
    if (!pid || !std::getline(std::ifstream(entry.path() / "stat"), status, '\0')) continue;
    char state = 0;
    pid_t parent = 0;
    std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> parent;
    if (parent == getpid()) children.insert(*pid);
  }
  return children;
}

}  // namespace

Orphans::Orphans() : older_(present_children()), spared_(older_) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

Orphans::~Orphans() {
  end_all();
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

void Orphans::spare_present() { spared_ = present_children(); }

// Each leaves its own children to the next round.
void Orphans::end_all_but(const std::set<pid_t>& spared) {
  for (bool has_ended_one = true; std::exchange(has_ended_one, false);) {
    for (const pid_t child : present_children()) {
      if (spared.contains(child) || kill(child, SIGKILL) != 0) continue;
      has_ended_one = TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0)) == child;
    }
  }
}

}  // namespace peep::tools::explore
