#include <memory>

#include "stats/control/control_socket.h"
#include "stats/control/request.h"
#include "tools/commands/commands.h"

namespace peep::tools {
namespace {

constexpr const char* kHeapFooter = R"(The walk neither collects nor allocates, so uncollected garbage shows.

Example:
  peep run -jar server.jar &
  peep heap $!)";

struct HeapOptions {
  pid_t pid = 0;
  bool instances = false;
  bool json = false;
};

void print_heap(const HeapOptions& options) {
  stats::Request request{{"heap"}, options.json};
  if (options.instances) request.words.emplace_back("instances");
  stats::print_output(stats::ask_vm(options.pid, request.line()));
}

const Subcommand kHeap([](CLI::App& app) {
  const auto options = std::make_shared<HeapOptions>();
  CLI::App* command = app.add_subcommand("printHeapStats", "Count the objects of each class in a running VM");
  command->alias("heap");
  add_pid_argument(*command, options->pid);
  command->add_flag("--instances", options->instances, "List every object first");
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kHeapFooter)->callback([options] { print_heap(*options); });
});

}  // namespace
}  // namespace peep::tools
