#include <unistd.h>

#include <memory>

#include "stats/control_socket.h"
#include "tools/command_line.h"
#include "tools/commands.h"

namespace peep::tools {
namespace {

constexpr const char* kFooter = R"(The walk neither collects nor allocates, so uncollected garbage shows.

Example:
  peep run -jar server.jar &
  peep heap $!)";

struct HeapOptions {
  pid_t pid = 0;
  bool instances = false;
  bool json = false;
};

void print_heap(const HeapOptions& options) {
  std::string request = "heap";
  if (options.instances) request += " instances";
  if (options.json) request += " json";
  if (!stats::write_all(STDOUT_FILENO, stats::ask_vm(options.pid, request)))
    stats::throw_errno("cannot write the output");
}

}  // namespace

void add_heap_command(CLI::App& app) {
  const auto options = std::make_shared<HeapOptions>();
  CLI::App* command = app.add_subcommand("printHeapStats", "Count the objects of each class in a running VM");
  command->alias("heap");
  command->add_option("PID", options->pid, "The VM's process id")
      ->type_name("")
      ->required()
      ->transform(positive_number());
  command->add_flag("--instances", options->instances, "List every object first");
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kFooter)->callback([options] { print_heap(*options); });
}

}  // namespace peep::tools
