// How the commands are presented. The man page and completion read the same definitions as --help.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "tools/launcher/java_command_line.h"

namespace peep::tools {

struct CommandGroup {
  std::string title;
  std::vector<const CLI::App*> commands;
};

// Every command, in the order in which a user meets them.
std::vector<CommandGroup> command_groups(const CLI::App& app);

// The command with this name or alias, or null.
const CLI::App* find_command(const CLI::App& app, const std::string& name);

// Gives `peep --help` its groups and first example. Call it after adding the commands, which would inherit them.
void add_overview(CLI::App& app);

// The help of a command whose options are followed by the launcher's arguments.
class LaunchingUsage : public CLI::Formatter {
 public:
  explicit LaunchingUsage(Operands kind) : operands(kind) {}
  std::string make_usage(const CLI::App* command, std::string name) const override;

  const Operands operands;
};

bool launches_java(const CLI::App& command);
// These two are for one that does. The second follows its name in its usage.
Operands operands_of(const CLI::App& command);
std::string launching_synopsis(const CLI::App& command);

// What stands for an option's value, such as FILE.
std::string value_name(const CLI::Option& option);

}  // namespace peep::tools
