#include <memory>
#include <nlohmann/json.hpp>

#include "stats/plumbing/output_file.h"
#include "stats/plumbing/text.h"
#include "tools/commands/commands.h"
#include "tools/commands/search_options.h"
#include "tools/explore/verdict.h"
#include "tools/plumbing/interruptions.h"

namespace peep::tools {
namespace {

constexpr const char* kExploreFooter =
    R"(JAVA-ARGS are as for `peep run`. Assertions are on. A failure is an uncaught exception on any thread, a
non-zero exit, a deadlock, or passing the step limit. The status is then 1, and the last line of output is
the command that replays it.

Examples:
  peep explore programs/races/LostUpdate.java
  peep explore --races --try all -cp app.jar com.acme.Main
  peep explore --seeds 5001..10000 --time 10m -cp app.jar:junit4.jar org.junit.runner.JUnitCore QueueTest)";

// As stats/java/peep/junit/Search.java has it.
constexpr int kExitSkipped = 77;

void explore_program(const CLI::App& command, explore::Settings settings) {
  if (settings.java.program.empty()) throw CLI::RequiredError("A class, -jar FILE or a .java file to explore");
  settings.jdk = chosen_jdk(command);
  std::optional<explore::Verdict> verdict;
  run_until_interrupted([&] { verdict.emplace(settings, explore::search(settings)); });
  for (const std::string& warning : verdict->all_warnings())
    stats::print_message("warning: " + stats::escape_for_terminal(warning));
  stats::print_output(command.count("--json") != 0
                          ? verdict->json().dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"
                          : verdict->text());
  const explore::Findings& found = verdict->findings;
  if (found.failure && command.count("--debug") != 0) verdict->debug(command["--debug"]->as<std::string>());
  if (settings.builds_test && found.why_skipped && !found.failure && found.unrepeated == 0) std::exit(kExitSkipped);
  if (command.count("--strict") != 0 ? !verdict->is_earned() : found.failure.has_value()) std::exit(kExitFailure);
}

stats::Schedule read_replay(const std::string& text) {
  try {
    return stats::parse_schedule(text.starts_with('@') ? read_file(text.substr(1)) : text);
  } catch (const std::runtime_error& error) {
    throw CLI::ValidationError("--replay", error.what());
  }
}

const Subcommand kExplore([](CLI::App& app) {
  const auto settings = std::make_shared<explore::Settings>();
  settings->jobs = usable_cores();
  CLI::App& command =
      *add_launching_command(app, "explore", "Search for a schedule of threads that makes a program fail",
                             [settings](const CLI::App& parsed, JavaCommandLine java) {
                               settings->java = std::move(java);
                               explore_program(parsed, *settings);
                             });
  command.footer(kExploreFooter);
  add_search_options(command, *settings);
  add_parsed_option(command, "--jobs", settings->jobs, whole_number_within(1, 1024), "a number from 1 to 1024")
      ->description("Schedules to run at once (default: one for each core)")
      ->type_name("N");
  command.add_option("--only", settings->only, "Switch at plain accesses only in these classes, packages or jars")
      ->type_name("PATTERN")
      ->join(',');
  command.add_option("--skip", settings->skip, "Do not switch at plain accesses in these")
      ->type_name("PATTERN")
      ->join(',');
  command
      .add_option_function<std::string>(
          "--replay", [settings](const std::string& text) { settings->replay = read_replay(text); },
          "Follow only this schedule, and tell its story if it fails")
      ->type_name("SCHEDULE");
  // For @Explore: what a replay's value begins with, a colon, and the test's name.
  const auto take_builds_test = [settings](const std::string& text) {
    const size_t name = text.find(':') + 1;
    settings->builds_test = {text.substr(name), text.substr(0, name)};
    settings->is_test = true;
  };
  command.add_option_function<std::string>("--builds-test", take_builds_test)->group("");
  add_debug_option(command);
  command.add_flag("--strict")->description("Also exit 1 after a warning, such as that nothing was explored");
  command.add_flag("--json")->description("Print the findings as one JSON object");
});

}  // namespace
}  // namespace peep::tools
