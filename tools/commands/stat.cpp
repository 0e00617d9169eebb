#include <memory>

#include "tools/commands/commands.h"
#include "tools/status/vm_text.h"
#include "tools/status/watch.h"

namespace peep::tools {
namespace {

constexpr const char* kStatFooter =
    R"(The figures come from the VM's shared page, so it need not answer, and may be stopped. With
--interval a terminal gets a view that refreshes, and anything else a line each time.

Examples:
  peep stat 4242
  peep stat 4242 --interval 500
  peep stat 4242 --json | jq .userCounters)";

struct StatOptions {
  pid_t pid = 0;
  int interval_ms = 0;
  int count = 0;
  bool json = false;
};

void print_vm_statistics(const StatOptions& options) {
  const stats::PageReader page(options.pid);
  if (options.interval_ms != 0) {
    return watch_vm(page, {std::chrono::milliseconds(options.interval_ms), options.count, options.json});
  }
  stats::print_output(options.json ? stats::snapshot_json(page.read()) + "\n" : format_snapshot(page.read()));
}

const Subcommand kStat([](CLI::App& app) {
  const auto options = std::make_shared<StatOptions>();
  CLI::App* command = app.add_subcommand("stat", "Show a running VM's statistics and counters");
  add_pid_argument(*command, options->pid);
  CLI::Option* interval =
      command->add_option("--interval", options->interval_ms, "Repeat, with rates, until the VM ends")
          ->type_name("MS")
          ->transform(positive_number());
  command->add_option("--count", options->count, "Stop after this many readings")
      ->type_name("N")
      ->transform(positive_number())
      ->needs(interval);
  command->add_flag("--json", options->json, "Print each reading as a JSON object on one line");
  command->footer(kStatFooter)->callback([options] { print_vm_statistics(*options); });
});

}  // namespace
}  // namespace peep::tools
