#include <memory>

#include "tools/commands/commands.h"
#include "tools/monitor/launch.h"

namespace peep::tools {
namespace {

constexpr const char* kMonitorFooter =
    R"(It prints a URL to open in a browser, and serves until Ctrl-C. Whoever has the URL can read the
program's memory and command its VM. /metrics, for Prometheus, needs no token.

Examples:
  peep run programs/Leak.java forever &
  peep monitor $!
  peep run --stream run.frames --interval 100 programs/PerfMeter.java
  peep monitor run.frames)";

struct MonitorOptions {
  std::string target;
  std::string host = monitor::kLoopback;
  int port = 0;
};

void become_monitor(MonitorOptions options) {
  const bool is_pid = options.target.find_first_not_of("0123456789") == std::string::npos;
  if (const std::string problem = is_pid ? positive_number()(options.target) : ""; !problem.empty()) {
    throw CLI::ValidationError("PID", problem);
  }
  if (options.host.empty()) throw CLI::ValidationError("--host", "the value is empty");
  replace_process(monitor::server_command(is_pid ? "attach" : "play", options.target, options.host, options.port));
}

const Subcommand kMonitor([](CLI::App& app) {
  const auto options = std::make_shared<MonitorOptions>();
  CLI::App* command = app.add_subcommand("monitor", "Watch a running VM, or a recording, in a browser");
  command->add_option("TARGET", options->target, "A VM's process id, or a file that --stream wrote")
      ->type_name("")
      ->required();
  command->add_option("--host", options->host, "The address to listen on (default 127.0.0.1)")->option_text("ADDRESS");
  monitor::as_port(command->add_option("--port", options->port, "The port to listen on (default: a free one)"));
  command->footer(kMonitorFooter)->callback([options] { become_monitor(*options); });
});

}  // namespace
}  // namespace peep::tools
