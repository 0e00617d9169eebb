#include "tools/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>

#include "stats/descriptor.h"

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

// Takes `output` over, so that only the child holds the pipe open.
pid_t spawn(const Command& command, const std::vector<std::string>& environment, Descriptor output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.front().c_str(), &actions, nullptr, argument_vector(command).data(),
                                 argument_vector(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_errno("cannot run " + command.front());
  return child;
}

}  // namespace

ProcessResult run_process(const Command& command, const std::vector<std::string>& variables) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw_errno("cannot run " + command.front());
  const Descriptor output(ends[0]);
  const pid_t child = spawn(command, environment_for_hotspot(variables), Descriptor(ends[1]));

  ProcessResult result;
  char buffer[4096];
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(read(output.get(), buffer, sizeof buffer))) > 0;) {
    result.output.append(buffer, count);
  }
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
