#include <filesystem>
#include <memory>

#include "tools/command_line.h"
#include "tools/commands.h"
#include "tools/java_command_line.h"
#include "tools/jdk.h"
#include "tools/locations.h"
#include "tools/process.h"
#include "tools/source_compiler.h"

namespace peep::tools {
namespace {

constexpr const char* kFooter =
    R"(JAVA-ARGS are what `java` takes: its options, then a class, -jar FILE or a .java file, then the
program's arguments. Peep's options end at `--` or at the name of what to run.

Examples:
  peep run --stats programs/PerfMeter.java
  peep run --stream run.frames --interval 100 -Xmx64m -jar app.jar input.txt)";

class RunUsage : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App*, std::string) const override {
    return "Usage: peep run [OPTIONS] [--] JAVA-ARGS\n";
  }
};

bool takes_value(const CLI::Option* option) { return option != nullptr && option->get_items_expected_max() > 0; }

// An option's value is the VM's business, so none is bound to a variable here.
void declare_vm_options(CLI::App& run) {
  const auto flag = [&](const char* name, const char* description) {
    run.add_flag(name)->description(description)->disable_flag_override();
  };
  const auto with_value = [&](const char* name, const char* value, const char* description) {
    return run.add_option(name)->description(description)->type_name(value)->check([](const std::string& text) {
      if (text.empty()) return "the value is empty";
      return text.starts_with("--") ? "the value is missing" : "";
    });
  };
  flag("--stats", "Print the counters at exit");
  with_value("--report", "FILE", "Write the counters as JSON at exit");
  flag("--heap-stats", "Print the heap walk at exit");
  CLI::Option* stream = with_value("--stream", "DEST", "Send frames to a file, tcp://HOST:PORT or unix:PATH");
  with_value("--interval", "MS", "Milliseconds between frames (default 1000)")
      ->transform(positive_number())
      ->needs(stream);
  with_value("--log", "TOPICS", "Log any of gc,class,thread,monitor,exception,translate,jni, or all")->join(',');
  with_value("--gc-stress", "N", "Collect every N allocations")->transform(positive_number());
  flag("--verify-heap", "Check the heap after each collection");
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

void launch(const CLI::App& run, JavaCommandLine java) {
  if (java.program.empty() && std::none_of(java.options.begin(), java.options.end(), asks_for_information)) {
    throw CLI::RequiredError("A class, -jar FILE or a .java file to run");
  }
  if (const auto library = library_folder() / "libjvm.so"; !std::filesystem::exists(library)) {
    throw std::runtime_error("the VM is missing: there is no " + library.string() + " (./dev build makes it)");
  }
  const Jdk jdk = find_jdk17();
  if (java.runs_source_file()) SourceCompiler(jdk, api_jar(), cache_folder() / "classes").substitute_classes(java);

  Command command = {jdk.java(), "-XXaltjvm=" + library_folder().string()};
  for (const Command& part : {vm_options(run), java.words()}) command.insert(command.end(), part.begin(), part.end());
#ifdef PEEP_PRELOAD
  // A VM never frees what it needs until exit.
  setenv("ASAN_OPTIONS", "detect_leaks=0", 0);
  setenv("LD_PRELOAD", PEEP_PRELOAD, 1);
#endif
  replace_process(command);
}

}  // namespace

void add_run_command(CLI::App& app, std::vector<std::string>& arguments) {
  CLI::App* run = app.add_subcommand("run", "Run a Java program on Peep");
  run->formatter(std::make_shared<RunUsage>())->footer(kFooter);
  declare_vm_options(*run);
  if (arguments.empty() || arguments.front() != "run") {
    run->callback([] { throw CLI::ValidationError("run must be the first argument"); });
    return;
  }

  const RunArguments split =
      split_run_arguments({arguments.begin() + 1, arguments.end()},
                          [&](const std::string& word) { return takes_value(run->get_option_no_throw(word)); });
  arguments.resize(1);
  arguments.insert(arguments.end(), split.peep.begin(), split.peep.end());
  run->callback([run, java = split.java] { launch(*run, java); });
}

}  // namespace peep::tools
