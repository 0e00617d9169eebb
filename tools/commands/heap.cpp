#include <memory>

#include "stats/control/control_socket.h"
#include "stats/control/request.h"
#include "tools/commands/commands.h"

namespace peep::tools {
namespace {

constexpr const char* kHeapFooter = R"(The walk neither collects nor allocates, so uncollected garbage shows.

Example:
  peep run -jar server.jar &
  peep heap $! --sort bytes --limit 20)";

struct HeapOptions {
  pid_t pid = 0;
  bool instances = false;
  std::string order;
  size_t limit = 0;
  bool json = false;
};

void print_heap(const HeapOptions& options) {
  stats::Request request{{"heap"}, options.json};
  if (options.instances) request.words.emplace_back("instances");
  if (!options.order.empty() || options.limit != 0)
    request.words.push_back(options.order.empty() ? "bytes" : options.order);
  if (options.limit != 0) request.words.push_back(std::to_string(options.limit));
  stats::print_output(stats::ask_vm(options.pid, request.line()));
}

const Subcommand kHeap([](CLI::App& app) {
  const auto options = std::make_shared<HeapOptions>();
  CLI::App* command = app.add_subcommand("printHeapStats", "Count the objects of each class in a running VM");
  command->alias("heap");
  add_pid_argument(*command, options->pid);
  command->add_flag("--instances", options->instances, "List every object first");
  command->add_option("--sort", options->order, "Order the classes by bytes, count or name")
      ->option_text("KEY")
      ->check(CLI::IsMember({"bytes", "count", "name"}));
  command->add_option("--limit", options->limit, "List only the first N classes, by bytes unless --sort is given")
      ->option_text("N")
      ->transform(positive_number());
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kHeapFooter)->callback([options] { print_heap(*options); });
});

}  // namespace
}  // namespace peep::tools
