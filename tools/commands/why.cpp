#include <memory>
#include <optional>

#include "stats/answers/answers.h"
#include "tools/commands/commands.h"
#include "tools/replies/progress_line.h"

namespace peep::tools {
namespace {

constexpr const char* kWhyFooter =
    R"(With no CLASS it lists what retains most, by the field that holds it. CLASS is a full name or the end of one:
java.util.HashMap, HashMap.Node, 'byte[]'. Its instances are grouped by the shortest path from a root.
The program waits while the VM answers, but nothing is collected or allocated.

Example:
  peep run programs/Leak.java forever &
  peep mark $!
  peep why $! --since-mark
  peep why $! Session)";

struct WhyOptions {
  pid_t pid = 0;
  std::optional<std::string> class_name;
  int paths = 5;
  bool subclasses = false;
  bool since_mark = false;
  bool json = false;
};

void print_why(const WhyOptions& options) {
  if (options.class_name == "") throw CLI::ValidationError("CLASS is empty");
  stats::Request request{{"holders"}, true};
  if (options.class_name) request.words = {"why", *options.class_name};
  request.words.push_back(std::to_string(options.paths));
  if (options.subclasses) request.words.emplace_back("subclasses");
  if (options.since_mark) request.words.emplace_back("since-mark");
  const std::string answer = ask_showing_progress(options.pid, request);
  const auto format = options.class_name ? stats::format_why : stats::format_holders;
  stats::print_output(options.json ? answer : format(answer));
}

const Subcommand kWhy([](CLI::App& app) {
  const auto options = std::make_shared<WhyOptions>();
  CLI::App* command =
      app.add_subcommand("why", "Show what keeps memory, or a class's instances, alive in a running VM");
  add_pid_argument(*command, options->pid);
  CLI::Option* named = command->add_option_function<std::string>(
      "CLASS", [options](const std::string& name) { options->class_name = name; }, "The class to ask about");
  named->type_name("");
  command->add_option("--paths", options->paths, "Show at most N paths; 5 by default")
      ->type_name("N")
      ->transform(positive_number());
  command->add_flag("--subclasses", options->subclasses, "Count instances of its subclasses too")->needs(named);
  command->add_flag("--since-mark", options->since_mark, "Only what was born after peep mark");
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kWhyFooter)->callback([options] { print_why(*options); });
});

}  // namespace
}  // namespace peep::tools
