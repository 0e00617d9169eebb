#include <memory>

#include "stats/answers/answers.h"
#include "tools/commands/commands.h"
#include "tools/commands/row_limit.h"
#include "tools/replies/progress_line.h"

namespace peep::tools {
namespace {

constexpr const char* kWasteFooter =
    R"(It finds equal strings and arrays, empty and sparse collections, and boxed numbers, by the field that owns them.
The program waits while the VM answers, but nothing is collected or allocated.

Example:
  peep run -jar server.jar &
  peep waste $!)";

constexpr size_t kWasteRows = 10;

struct WasteOptions {
  pid_t pid = 0;
  RowLimit limit;
  bool since_mark = false;
  bool json = false;
};

void print_waste(const WasteOptions& options) {
  stats::Request request{{"waste", std::to_string(options.limit.rows_or(kWasteRows))}, true};
  if (options.since_mark) request.words.emplace_back("since-mark");
  const std::string answer = ask_showing_progress(options.pid, request);
  stats::print_output(options.json ? answer : stats::format_waste(answer));
}

const Subcommand kWaste([](CLI::App& app) {
  const auto options = std::make_shared<WasteOptions>();
  CLI::App* command = app.add_subcommand("waste", "Rank the memory that a running VM could save");
  add_pid_argument(*command, options->pid);
  options->limit.add_options(*command, "List N rows (10 by default)");
  command->add_flag("--since-mark", options->since_mark, "Only what was born after peep mark");
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kWasteFooter)->callback([options] { print_waste(*options); });
});

}  // namespace
}  // namespace peep::tools
