#include <csignal>

#include "stats/plumbing/blocked_signals.h"
#include "stats/plumbing/descriptor.h"
#include "tools/commands/commands.h"
#include "tools/commands/completion.h"
#include "tools/commands/help.h"
#include "tools/commands/man_page.h"

namespace peep::tools {
namespace {

std::optional<JavaCommandLine> launcher_arguments;

// Leaves only Peep's own arguments.
void take_launcher_arguments(const CLI::App& app, std::vector<std::string>& arguments) {
  const CLI::App* command = arguments.empty() ? nullptr : find_command(app, arguments.front());
  if (command == nullptr || !launches_java(*command)) return;
  const RunArguments split = split_run_arguments(
      {arguments.begin() + 1, arguments.end()},
      [&](const std::string& word) { return takes_value(command->get_option_no_throw(word)); }, operands_of(*command));
  arguments.resize(1);
  arguments.insert(arguments.end(), split.peep.begin(), split.peep.end());
  launcher_arguments = split.java;
}

}  // namespace

CLI::App* add_launching_command(CLI::App& app, const std::string& name, const std::string& description,
                                const std::function<void(const CLI::App&, JavaCommandLine)>& launch,
                                Operands operands) {
  CLI::App* command = app.add_subcommand(name, description);
  command->formatter(std::make_shared<LaunchingUsage>(operands));
  command->add_option("--jdk")
      ->description("The JDK to run on: " + stats::supported_jdks_text() + ", or the folder of one")
      ->type_name("JDK")
      ->check(fault_in_jdk_choice);
  return command->callback([=] {
    if (!launcher_arguments) throw CLI::ValidationError(name + " must be the first argument");
    launch(*command, *launcher_arguments);
  });
}

Jdk chosen_jdk(const CLI::App& command) { return find_jdk(command.get_option("--jdk")->as<std::string>()); }

}  // namespace peep::tools

int main(int argc, char** argv) {
  using namespace peep::tools;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  peep::stats::fill_standard_descriptors();
  // A write past `ulimit -f` then fails with its cause. A program that we start would inherit SIG_IGN, but not this.
  std::signal(SIGXFSZ, [](int /*signal*/) {});

  CLI::App app("Peep is a miniature JVM that counts everything.", "peep");
  app.set_version_flag("--version", "peep " PEEP_VERSION);
  app.require_subcommand(0, 1);
  app.callback([&] {
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command, such as run,");
  });
  if (!arguments.empty() && arguments.front() == "run") {
    // It stays pending until the VM can print a thread dump.
    peep::stats::mask_signals(SIG_BLOCK, {SIGQUIT});
    // Declaring the other commands would add a millisecond to every program's start.
    add_run_command(app);
  } else {
    for (const Subcommand::Add add : Subcommand::all()) add(app);
    add_overview(app);
    add_man_page_flag(app);
  }
  if (!arguments.empty() && arguments.front() == "--complete") {
    return print_completions(app, {arguments.begin() + 1, arguments.end()});
  }
  take_launcher_arguments(app, arguments);
  return run_app(app, arguments);
}
