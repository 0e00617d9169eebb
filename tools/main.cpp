#include "tools/command_line.h"
#include "tools/commands.h"

int main(int argc, char** argv) {
  using namespace peep::tools;
  std::vector<std::string> arguments(argv + 1, argv + argc);

  CLI::App app("Peep is a miniature JVM that counts everything.", "peep");
  app.set_version_flag("--version", "peep " PEEP_VERSION);
  app.footer("Example:\n  peep run --stats programs/PerfMeter.java");
  app.require_subcommand(0, 1);
  app.callback([&] {
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command, such as run,");
  });
  add_run_command(app, arguments);
  add_decode_command(app);
  add_heap_command(app);
  return run_app(app, arguments);
}
