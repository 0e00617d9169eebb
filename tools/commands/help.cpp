#include "tools/commands/help.h"

#include <algorithm>
#include <memory>

namespace peep::tools {
namespace {

constexpr const char* kOverviewFooter = R"(Example:
  echo 'class Hi { public static void main(String[] a) { System.out.println("hi"); } }' > Hi.java
  peep run --stats Hi.java

`peep COMMAND --help` has more. The manual (docs/) and the samples (programs/) are in the checkout,
or in share/doc/peep where Peep is installed.)";

class Overview : public CLI::Formatter {
 public:
  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
    std::string text = make_description(app) + make_usage(app, name);
    for (const CommandGroup& group : command_groups(*app)) {
      text += "\n" + group.title + ":\n";
      for (const CLI::App* command : group.commands) text += make_subcommand(command);
    }
    return text + make_groups(app, mode) + make_footer(app);
  }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "Usage: peep COMMAND [ARGUMENTS]\n";
  }
};

}  // namespace

std::vector<CommandGroup> command_groups(const CLI::App& app) {
  std::vector<const CLI::App*> remaining = app.get_subcommands({});
  std::vector<CommandGroup> groups;
  const auto add_group = [&](const char* title, std::initializer_list<const char*> names) {
    groups.push_back({title, {}});
    for (const char* name : names) {
      const CLI::App* command = find_command(app, name);
      if (std::erase(remaining, command) != 0) groups.back().commands.push_back(command);
    }
  };
  add_group("Run a program", {"run", "test", "explore"});
  add_group("Look into a running VM",
            {"ps", "stat", "monitor", "threads", "heap", "mark", "why", "waste", "dump", "report", "mm", "direction"});
  add_group("Read what a run wrote", {"show", "diff", "decode"});
  if (!remaining.empty()) groups.push_back({"Other commands", remaining});
  return groups;
}

const CLI::App* find_command(const CLI::App& app, const std::string& name) {
  const auto found = app.get_subcommands([&](const CLI::App* command) { return command->check_name(name); });
  return found.empty() ? nullptr : found.front();
}

void add_overview(CLI::App& app) { app.formatter(std::make_shared<Overview>())->footer(kOverviewFooter); }

std::string LaunchingUsage::make_usage(const CLI::App* command, std::string /*name*/) const {
  return "Usage: peep " + command->get_name() + " " + launching_synopsis(*command) + "\n";
}

Operands operands_of(const CLI::App& command) {
  return dynamic_cast<const LaunchingUsage&>(*command.get_formatter()).operands;
}

std::string launching_synopsis(const CLI::App& command) {
  return operands_of(command) == Operands::program ? "[OPTIONS] [--] JAVA-ARGS"
                                                   : "[OPTIONS] [JAVA-OPTIONS] -cp PATH [CLASS[#METHOD]|PACKAGE]...";
}

bool launches_java(const CLI::App& command) {
  return dynamic_cast<const LaunchingUsage*>(command.get_formatter().get()) != nullptr;
}

std::string value_name(const CLI::Option& option) {
  if (option.get_positional()) return option.get_name(true);
  if (!option.get_option_text().empty()) return option.get_option_text();
  const std::string type = option.get_type_name();
  return type.substr(0, type.find(':'));  // The validators' descriptions follow.
}

}  // namespace peep::tools
