#include <memory>

#include "tools/commands/commands.h"
#include "tools/replies/progress_line.h"
#include "tools/replies/why_text.h"

namespace peep::tools {
namespace {

constexpr const char* kWhyFooter =
    R"(CLASS is a full name or the end of one: java.util.HashMap, HashMap.Node, 'byte[]'.
Instances are grouped by the shortest path from a root, and the groups that retain most come first.
The program waits while the VM answers, but nothing is collected or allocated.

Example:
  peep run programs/Leak.java forever &
  peep why $! Session)";

struct WhyOptions {
  pid_t pid = 0;
  std::string class_name;
  int paths = 5;
  bool subclasses = false;
  bool json = false;
};

void print_why(const WhyOptions& options) {
  if (options.class_name.empty()) throw CLI::ValidationError("CLASS is empty");
  stats::Request request{{"why", options.class_name, std::to_string(options.paths)}, true};
  if (options.subclasses) request.words.emplace_back("subclasses");
  const std::string answer = ask_showing_progress(options.pid, request);
  stats::print_output(options.json ? answer : format_why(answer));
}

const Subcommand kWhy([](CLI::App& app) {
  const auto options = std::make_shared<WhyOptions>();
  CLI::App* command = app.add_subcommand("why", "Show what keeps a class's instances alive in a running VM");
  add_pid_argument(*command, options->pid);
  command->add_option("CLASS", options->class_name, "The class to ask about")->type_name("")->required();
  command->add_option("--paths", options->paths, "Show at most N paths; 5 by default")
      ->type_name("N")
      ->transform(positive_number());
  command->add_flag("--subclasses", options->subclasses, "Count instances of its subclasses too");
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kWhyFooter)->callback([options] { print_why(*options); });
});

}  // namespace
}  // namespace peep::tools
