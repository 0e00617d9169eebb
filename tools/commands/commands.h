#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/launcher/java_command_line.h"
#include "tools/launcher/jdk.h"
#include "tools/plumbing/command_line.h"

namespace peep::tools {

// Define one at namespace scope for each subcommand. The function adds it to the parser, and it does its work during
// parsing: it throws CLI::ParseError for a wrong call, and std::runtime_error for a failure.
struct Subcommand {
  using Add = void (*)(CLI::App& app);
  explicit Subcommand(Add add) { all().push_back(add); }

  static std::vector<Add>& all() {
    static std::vector<Add> commands;
    return commands;
  }
};

// Adds a subcommand whose options are followed by the launcher's arguments, which the parser never sees. It has
// the option --jdk.
CLI::App* add_launching_command(CLI::App& app, const std::string& name, const std::string& description,
                                const std::function<void(const CLI::App&, JavaCommandLine)>& launch,
                                Operands operands = Operands::program);

// What a launching command's --jdk asks for. Throws std::runtime_error.
Jdk chosen_jdk(const CLI::App& command);

void add_run_command(CLI::App& app);

inline void add_pid_argument(CLI::App& command, pid_t& pid) {
  command.add_option("PID", pid, "The VM's process id")->type_name("")->required()->transform(positive_number());
}

inline bool takes_value(const CLI::Option* option) { return option != nullptr && option->get_items_expected_max() > 0; }

}  // namespace peep::tools
