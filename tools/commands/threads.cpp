#include <memory>

#include "stats/control/request.h"
#include "tools/commands/commands.h"
#include "tools/replies/progress_line.h"

namespace peep::tools {
namespace {

constexpr const char* kThreadsFooter =
    R"(Each thread's state and stack, the locks that it holds, and whom it waits for. Deadlocks come last.
Where there are many virtual threads, one stands for all that have its state and stack.

Example:
  peep run -jar server.jar &
  peep threads $!)";

struct ThreadsOptions {
  pid_t pid = 0;
  bool is_ungrouped = false;
  stats::Request request{{"threads"}};
};

const Subcommand kThreads([](CLI::App& app) {
  const auto options = std::make_shared<ThreadsOptions>();
  CLI::App* command = app.add_subcommand("threads", "Show what each thread of a running VM is doing");
  add_pid_argument(*command, options->pid);
  command->add_flag("--json", options->request.as_json, "Print JSON");
  command->add_flag("--ungrouped", options->is_ungrouped, "List every virtual thread, however many there are");
  command->footer(kThreadsFooter)->callback([options] {
    if (options->is_ungrouped) options->request.words.emplace_back("ungrouped");
    stats::print_output(ask_showing_progress(options->pid, options->request));
  });
});

}  // namespace
}  // namespace peep::tools
