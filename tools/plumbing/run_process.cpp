#include "tools/plumbing/run_process.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "tools/plumbing/files.h"

namespace peep::tools {
namespace {

std::atomic<pid_t> running_child = 0;
std::atomic<int> deferred_signal = 0;

void defer_signal(int signal) {
  deferred_signal = signal;
  if (const pid_t child = running_child) kill(child, SIGKILL);
}

}  // namespace

std::vector<std::string> environment_for_hotspot(const std::vector<std::string>& replacements) {
  std::vector<std::string> variables = replacements;
  std::erase_if(variables, [](const std::string& replacement) { return replacement.ends_with('='); });
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    const auto replaces = [&](const std::string& replacement) { return replacement.starts_with(name); };
    if (name != "JDK_ALTERNATE_VM=" && std::ranges::none_of(replacements, replaces)) variables.emplace_back(text);
  }
  return variables;
}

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
  Pipe output("cannot run " + command.front());
  ChildProcess child(command, {.environment = environment_for_hotspot(variables), .output = output.writing.get()});
  output.writing = stats::Descriptor();  // so that only the child holds the pipe open
  running_child = child.pid();
  if (deferred_signal != 0) kill(child.pid(), SIGKILL);

  ProcessResult result;
  char buffer[4096];
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(read(output.reading.get(), buffer, sizeof buffer))) > 0;) {
    result.output.append(buffer, count);
  }
  running_child = 0;  // before the wait frees its pid
  result.status = child.wait().shell_status();
  return result;
}

}  // namespace peep::tools
