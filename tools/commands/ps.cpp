#include <memory>

#include "stats/discovery/process.h"
#include "tools/commands/commands.h"
#include "tools/status/vm_text.h"

namespace peep::tools {
namespace {

constexpr const char* kPsFooter = R"(It also clears the files that killed VMs left in ~/.peep, or in PEEP_DIR.

Examples:
  peep ps
  peep ps --json | jq '.[] | {pid, sizeHeap}')";

void print_running_vms(bool json) {
  std::vector<stats::Snapshot> vms;
  for (const pid_t pid : stats::running_vms()) {
    try {
      vms.push_back(stats::PageReader(pid).read());
    } catch (const std::runtime_error& error) {
      // One that has just ended is no news.
      if (stats::process_exists(pid)) stats::print_message(error.what());
    }
  }
  stats::print_output(json ? format_vm_list_json(vms) : format_vm_list(vms));
}

const Subcommand kPs([](CLI::App& app) {
  const auto json = std::make_shared<bool>();
  CLI::App* command = app.add_subcommand("ps", "List this user's running VMs");
  command->add_flag("--json", *json, "Print a JSON array of what `peep stat --json` gives");
  command->footer(kPsFooter)->callback([json] { print_running_vms(*json); });
});

}  // namespace
}  // namespace peep::tools
