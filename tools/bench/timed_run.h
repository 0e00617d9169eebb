// Runs a process and measures it from outside.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "tools/plumbing/process.h"

namespace peep::tools::bench {

namespace fs = std::filesystem;

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(fs::absolute(fs::temp_directory_path()) / "peep-bench.XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) stats::throw_errno("cannot create " + path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path path() const { return path_; }

 private:
  std::string path_;
};

inline std::string read_text(const fs::path& path) {
  const std::ifstream file(path);
  if (!file) stats::throw_errno("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

struct TimedRun {
  int status = 0;  // As a shell gives it.
  std::string out;
  std::string err;
  double millis = 0;
  double peak_mib = 0;  // Resident.
};

// Only a hung program should reach this.
inline constexpr unsigned kLimitSeconds = 120;

inline TimedRun timed_run(const Command& command, const fs::path& folder = ".", unsigned limit = kLimitSeconds) {
  const TemporaryFolder streams;
  const fs::path out = streams.path() / "out";
  const fs::path err = streams.path() / "err";
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child < 0) stats::throw_errno("cannot run " + command.front());
  if (child == 0) {
    try {
      if (!freopen("/dev/null", "r", stdin) || !freopen(out.c_str(), "w", stdout) ||
          !freopen(err.c_str(), "w", stderr)) {
        stats::throw_errno("cannot redirect " + command.front());
      }
      fs::current_path(folder);
      unsetenv("JDK_ALTERNATE_VM");  // It would turn the peer into Peep.
      setenv("LC_ALL", "C.UTF-8", 1);
      alarm(limit);  // It outlasts the exec.
      replace_process(command);
    } catch (const std::exception& error) {
      stats::print_message(error.what());
      _exit(127);
    }
  }
  int status = 0;
  rusage usage{};
  if (TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage)) < 0)
    stats::throw_errno("cannot wait for " + command.front());
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_text(out), read_text(err),
          elapsed.count(), static_cast<double>(usage.ru_maxrss) / 1024};
}

}  // namespace peep::tools::bench
