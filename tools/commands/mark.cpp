#include <memory>

#include "stats/control/control_socket.h"
#include "stats/control/request.h"
#include "tools/commands/commands.h"

namespace peep::tools {
namespace {

constexpr const char* kMarkFooter =
    R"(From the mark on, the VM records the line that makes each object. That slows the program and changes no count.
A second mark takes the place of the first.

Example:
  peep run -jar server.jar &
  peep mark $!
  peep why $! --since-mark)";

struct MarkOptions {
  pid_t pid = 0;
  bool clear = false;
  bool json = false;
};

void set_mark(const MarkOptions& options) {
  stats::Request request{{"mark"}, options.json};
  if (options.clear) request.words.emplace_back("clear");
  stats::print_output(stats::ask_vm(options.pid, request.line()));
}

const Subcommand kMark([](CLI::App& app) {
  const auto options = std::make_shared<MarkOptions>();
  CLI::App* command = app.add_subcommand("mark", "Mark this moment in a running VM, for peep why --since-mark");
  add_pid_argument(*command, options->pid);
  command->add_flag("--clear", options->clear, "Remove the mark, and with it the cost");
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kMarkFooter)->callback([options] { set_mark(*options); });
});

}  // namespace
}  // namespace peep::tools
