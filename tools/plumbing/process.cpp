#include "tools/plumbing/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "stats/plumbing/descriptor.h"
#include "tools/plumbing/files.h"

namespace peep::tools {
namespace {

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

bool read_from_nowhere() {
  close(STDIN_FILENO);
  return open("/dev/null", O_RDONLY) == STDIN_FILENO;
}

// Runs between fork and exec, so it allocates nothing. Returns false, with errno set, on failure.
bool prepare_child(const ChildOptions& options, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, options.death_signal);
  if (getppid() != parent) return false;
  if (!options.shares_input && !read_from_nowhere()) return false;
  if (dup2(options.output, STDOUT_FILENO) < 0 || dup2(options.errors, STDERR_FILENO) < 0) return false;
  if (!options.folder.empty() && chdir(options.folder.c_str()) != 0) return false;
  alarm(options.limit_seconds);  // It outlasts the exec.
  return std::ranges::all_of(options.kept_open, [](int kept) { return fcntl(kept, F_SETFD, 0) == 0; });
}

}  // namespace

int ChildEnding::shell_status() const {
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

// posix_spawn cannot tie a child's life to its parent's.
ChildProcess::ChildProcess(const Command& command, const ChildOptions& options) : program_(command.front()) {
  const std::vector<char*> arguments = null_terminated(command);
  const std::vector<char*> variables =
      options.environment ? null_terminated(*options.environment) : std::vector<char*>();
  // It carries the child's errno, or is closed by the exec.
  Pipe failure("cannot run " + program_);
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) stats::throw_errno("cannot run " + program_);
  if (pid_ == 0) {
    if (prepare_child(options, parent)) {
      execvpe(arguments.front(), arguments.data(), options.environment ? variables.data() : environ);
    }
    const int error = errno;
    [[maybe_unused]] const ssize_t written = write(failure.writing.get(), &error, sizeof error);
    _exit(EXIT_FAILURE);
  }
  failure.writing = stats::Descriptor();
  int error = 0;
  if (TEMP_FAILURE_RETRY(read(failure.reading.get(), &error, sizeof error)) <= 0) return;
  kill_and_reap();
  errno = error;
  stats::throw_errno("cannot run " + program_);
}

ChildProcess::~ChildProcess() {
  if (pid_ != 0) kill_and_reap();
}

void ChildProcess::kill_and_reap() const {
  kill(pid_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

ChildEnding ChildProcess::wait() {
  const pid_t pid = std::exchange(pid_, 0);
  int status = 0;
  rusage usage{};
  if (TEMP_FAILURE_RETRY(wait4(pid, &status, 0, &usage)) < 0) stats::throw_errno("cannot wait for " + program_);
  return {status, usage.ru_maxrss};
}

void replace_process(const Command& command) {
  execvp(command.front().c_str(), null_terminated(command).data());
  stats::throw_errno("cannot run " + command.front());
}

}  // namespace peep::tools
