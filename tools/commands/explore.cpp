#include <memory>

#include "tools/commands/commands.h"
#include "tools/commands/parsed_options.h"
#include "tools/explore/verdict.h"

namespace peep::tools {
namespace {

constexpr const char* kExploreFooter =
    R"(JAVA-ARGS are as for `peep run`. Assertions are on. A failure is an uncaught exception on any thread, a
non-zero exit, a deadlock, or passing the step limit. The status is then 1, and the last line of output is
the command that replays it.

Examples:
  peep explore programs/races/LostUpdate.java
  peep explore --seeds 5001..10000 --time 10m -cp app.jar:junit4.jar org.junit.runner.JUnitCore QueueTest)";

void explore_program(const CLI::App& command, explore::Settings settings) {
  if (settings.java.program.empty()) throw CLI::RequiredError("A class, -jar FILE or a .java file to explore");
  settings.jdk = chosen_jdk(command);
  if (settings.seconds && command.count("--seeds") == 0) settings.seeds.last = INT64_MAX;
  settings.may_outlast_sleep = command.count("--stall") == 0;
  const explore::Findings findings = explore::search(settings);
  explore::print_verdict(settings, findings, command.count("--json") != 0);
  if (findings.failure) std::exit(kExitFailure);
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
  add_parsed_option(command, "--seeds", settings->seeds, explore::parse_seed_range, "a range such as 1..1000")
      ->description("The seeds to try, one schedule each (default 1..1000, or all with --time)")
      ->type_name("A..B");
  add_parsed_option(command, "--time", settings->seconds, explore::parse_duration, "a time such as 30, 30s, 5m or 1h")
      ->description("Stop after so many seconds, or 5m or 1h")
      ->type_name("TIME");
  add_parsed_option(command, "--jobs", settings->jobs, whole_number_within(1, 1024), "a number from 1 to 1024")
      ->description("Schedules to run at once (default: one for each core)")
      ->type_name("N");
  add_parsed_option(command, "--max-steps", settings->step_limit, whole_number_within(1, INT64_MAX),
                    "a positive number")
      ->description("The step limit: a run that passes more switch points fails (default 50000000)")
      ->type_name("N");
  add_parsed_option(command, "--stall", settings->stall_millis, whole_number_within(0, INT32_MAX), "milliseconds")
      ->description(
          "How long a run may hold threads up while sleeps and timeouts end (default: 50, and one longer sleep)")
      ->type_name("MS");
  command.add_option("--only", settings->only, "Switch at plain accesses only in these classes, packages or jars")
      ->type_name("PATTERN")
      ->join(',');
  command.add_option("--skip", settings->skip, "Do not switch at plain accesses in these")
      ->type_name("PATTERN")
      ->join(',');
  command.add_flag("--json")->description("Print the findings as one JSON object");
});

}  // namespace
}  // namespace peep::tools
