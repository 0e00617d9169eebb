#include "tools/commands/commands.h"
#include "tools/launcher/launcher.h"
#include "tools/monitor/launch.h"

namespace peep::tools {
namespace {

constexpr const char* kRunFooter =
    R"(JAVA-ARGS are what `java` takes: its options, then a class, -jar FILE or a .java file, then the
program's arguments. Peep's options end at `--` or at the name of what to run.

Examples:
  peep run --stats programs/PerfMeter.java
  peep run --seed 1 --profile alloc --report run.json -jar app.jar
  peep run --stream run.frames --interval 100 -Xmx64m -jar app.jar input.txt)";

// An option's value is the VM's business, so none is bound to a variable here.
void declare_vm_options(CLI::App& run) {
  const auto flag = [&](const char* name, const char* description) {
    return run.add_flag(name)->description(description)->disable_flag_override();
  };
  const auto with_value = [&](const char* name, const char* value, const char* description) {
    return run.add_option(name)->description(description)->type_name(value)->check([](const std::string& text) {
      if (text.empty()) return "the value is empty";
      return text.starts_with("--") ? "the value is missing" : "";
    });
  };
  flag("--stats", "Print the counters at exit");
  with_value("--report", "FILE", "Write the counters, regions and profiles as JSON at exit");
  with_value("--seed", "N", "Make the run repeatable")->check(whole_number());
  with_value("--schedule", "TEXT", "Replay a schedule that `peep explore` found");
  with_value("--profile", "KINDS", "Profile any of alloc,bytecodes,throws,locks,time")->join(',');
  with_value("--only", "PATTERN", "Monitor only these classes, packages (a.b.*) or jars")->join(',');
  with_value("--skip", "PATTERN", "Charge these to their callers, as the JDK is")->join(',');
  with_value("--trace-alloc", "FILE", "Log each allocation and death");
  CLI::Option* events = with_value("--perf-events", "LIST", "Count kernel and hardware events by phase")->join(',');
  flag("--perf-phases", "List every phase in the report")->needs(events);
  flag("--heap-stats", "Print the heap walk at exit");
  CLI::Option* stream = with_value("--stream", "DEST", "Send frames to a file, tcp://HOST:PORT or unix:PATH");
  with_value("--interval", "MS", "Milliseconds between frames (default 1000)")
      ->transform(positive_number())
      ->needs(stream);
  with_value("--log", "TOPICS", "Log any of gc,class,thread,monitor,exception,translate,jni, or all")->join(',');
  with_value("--gc-stress", "N", "Collect every N allocations")->transform(positive_number());
  flag("--verify-heap", "Check the heap after each collection");
  CLI::Option* monitored = flag("--monitor", "Serve the live monitor while the program runs, and print its URL");
  monitor::as_port(with_value("--monitor-port", "N", "The monitor's port (default: a free one)"))->needs(monitored);
}

Command vm_options(const CLI::App& run) {
  Command options;
  for (const CLI::Option* option : run.get_options()) {
    if (option->count() == 0) continue;
    options.push_back("-Xpeep:" + option->get_single_name());
    if (takes_value(option)) options.back() += "=" + option->as<std::string>();
  }
  return options;
}

// With no program the launcher still has work for options such as -version.
bool asks_for_information(const JavaOption& option) {
  const std::string_view name = option.name();
  return name.ends_with("version") || name == "--list-modules" || name == "--validate-modules" || name == "-d" ||
         name == "--describe-module" || name == "-help" || name == "--help-extra" || name == "-X";
}

void run_program(const CLI::App& run, const JavaCommandLine& java) {
  if (java.program.empty() && std::none_of(java.options.begin(), java.options.end(), asks_for_information)) {
    throw CLI::RequiredError("A class, -jar FILE or a .java file to run");
  }
  replace_process(prepare_launch(vm_options(run), java));
}

const Subcommand kRun(add_run_command);

}  // namespace

void add_run_command(CLI::App& app) {
  declare_vm_options(*add_launching_command(app, "run", "Run a Java program on Peep", run_program)->footer(kRunFooter));
}

}  // namespace peep::tools
