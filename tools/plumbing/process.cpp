#include "tools/plumbing/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "stats/plumbing/descriptor.h"

namespace peep::tools {
namespace {

using stats::Descriptor;
using stats::throw_errno;

std::vector<char*> argument_vector(const Command& command) {
  std::vector<char*> arguments;
  for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

std::vector<std::string> environment_for_hotspot(const std::vector<std::string>& replacements) {
  std::vector<std::string> variables = replacements;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    const auto replaces = [&](const std::string& replacement) { return replacement.starts_with(name); };
    if (name != "JDK_ALTERNATE_VM=" && std::ranges::none_of(replacements, replaces)) variables.emplace_back(text);
  }
  return variables;
}

std::atomic<pid_t> running_child = 0;
std::atomic<int> deferred_signal = 0;

void defer_signal(int signal) {
  deferred_signal = signal;
  if (const pid_t child = running_child) kill(child, SIGKILL);
}

struct Pipe {
  explicit Pipe(const Command& command) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw_errno("cannot run " + command.front());
    reading = Descriptor(above_standard_streams(ends[0]));
    writing = Descriptor(above_standard_streams(ends[1]));
  }

  // If one of this process's is closed, the pipe gets its number, and the child would replace it.
  static int above_standard_streams(int end) {
    return fcntl(Descriptor(end).get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  }

  Descriptor reading, writing;
};

// Takes `output` over, so that only the child holds the pipe open. posix_spawn cannot tie a child's life to its
// parent's.
pid_t spawn(const Command& command, const std::vector<std::string>& environment, Descriptor output) {
  const std::vector<char*> arguments = argument_vector(command), variables = argument_vector(environment);
  Pipe failure(command);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw_errno("cannot run " + command.front());
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(STDIN_FILENO);
    if (getppid() == parent && open("/dev/null", O_RDONLY) >= 0 && dup2(output.get(), STDOUT_FILENO) >= 0) {
      execvpe(arguments.front(), arguments.data(), variables.data());
    }
    const int error = errno;
    [[maybe_unused]] const ssize_t written = write(failure.writing.get(), &error, sizeof error);
    _exit(EXIT_FAILURE);
  }
  failure.writing = Descriptor();
  int error = 0;
  if (TEMP_FAILURE_RETRY(read(failure.reading.get(), &error, sizeof error)) <= 0) return child;
  waitpid(child, nullptr, 0);
  errno = error;
  throw_errno("cannot run " + command.front());
}

}  // namespace

DeferredInterruption::DeferredInterruption() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction earlier {};
    sigaction(signal, nullptr, &earlier);
    if (earlier.sa_handler != SIG_IGN) earlier_handlers_.emplace_back(signal, std::signal(signal, defer_signal));
  }
}

DeferredInterruption::~DeferredInterruption() {
  for (const auto& [signal, handler] : earlier_handlers_) std::signal(signal, handler);
  if (const int signal = deferred_signal.exchange(0)) raise(signal);
}

ProcessResult run_process(const Command& command, const std::vector<std::string>& variables) {
  Pipe output(command);
  const pid_t child = spawn(command, environment_for_hotspot(variables), std::move(output.writing));
  running_child = child;
  if (deferred_signal != 0) kill(child, SIGKILL);

  ProcessResult result;
  char buffer[4096];
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(read(output.reading.get(), buffer, sizeof buffer))) > 0;) {
    result.output.append(buffer, count);
  }
  running_child = 0;  // before the wait frees its pid
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) throw_errno("cannot wait for " + command.front());
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
}

void replace_process(const Command& command) {
  execvp(command.front().c_str(), argument_vector(command).data());
  throw_errno("cannot run " + command.front());
}

}  // namespace peep::tools
