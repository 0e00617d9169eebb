#include <memory>

#include "stats/control/control_socket.h"
#include "stats/control/request.h"
#include "tools/commands/commands.h"

namespace peep::tools {
namespace {

constexpr const char* kDirectionFooter =
    R"(In reverse, the debugger's own step and continue run backwards. With no direction it says which one holds, and how
far back the run is known.

Example:
  peep run --debug -jar app.jar &
  jdb -attach 5005
  peep direction $! reverse)";

struct DirectionOptions {
  pid_t pid = 0;
  std::string direction;
  bool json = false;
};

void set_direction(const DirectionOptions& options) {
  stats::Request request{{"direction"}, options.json};
  if (!options.direction.empty()) request.words.push_back(options.direction);
  stats::print_output(stats::ask_vm(options.pid, request.line()));
}

const Subcommand kDirection([](CLI::App& app) {
  const auto options = std::make_shared<DirectionOptions>();
  CLI::App* command = app.add_subcommand("direction", "Have the debugger of a running VM go backwards or forwards");
  add_pid_argument(*command, options->pid);
  command->add_option("DIRECTION", options->direction, "reverse or forward")
      ->type_name("")
      ->check(CLI::IsMember({"reverse", "forward"}));
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kDirectionFooter)->callback([options] { set_direction(*options); });
});

}  // namespace
}  // namespace peep::tools
