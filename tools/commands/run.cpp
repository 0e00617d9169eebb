#include "stats/options/option_list.h"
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
  peep run --jdk 25 --stats -jar app.jar
  peep run --seed 1 --profile alloc --report run.json -jar app.jar
  peep run --stream run.frames --interval 100 -Xmx64m -jar app.jar input.txt)";

CLI::Option* add_with_value(CLI::App& run, const stats::OptionDeclaration& declared) {
  const auto check = [](const std::string& text) {
    if (text.empty()) return "the value is empty";
    return text.starts_with("--") ? "the value is missing" : "";
  };
  return run.add_option("--" + std::string(declared.name))->type_name(std::string(declared.placeholder))->check(check);
}

CLI::Option* check_number(CLI::Option* option, const stats::NumberValue& number) {
  if (number.may_be_zero) return option->check(whole_number());
  return number.is_port ? monitor::as_port(option) : option->transform(positive_number());
}

// An option's value is the VM's business, so none is bound to a variable here.
CLI::Option* add_vm_option(CLI::App& run, const stats::OptionDeclaration& declared) {
  if (std::holds_alternative<stats::FlagValue>(declared.value)) {
    return run.add_flag("--" + std::string(declared.name))->disable_flag_override();
  }
  CLI::Option* option = add_with_value(run, declared);
  if (const auto* number = std::get_if<stats::NumberValue>(&declared.value)) return check_number(option, *number);
  const auto* text = std::get_if<stats::TextValue>(&declared.value);
  return text == nullptr || text->has_commas ? option->join(',') : option;
}

void declare_vm_options(CLI::App& run) {
  for (const stats::OptionDeclaration& declared : stats::option_list()) {
    if (declared.help.empty()) continue;
    CLI::Option* option = add_vm_option(run, declared)->description(std::string(declared.help));
    if (!declared.needs.empty()) option->needs("--" + std::string(declared.needs));
  }
}

Command vm_options(const CLI::App& run) {
  Command options;
  for (const CLI::Option* option : run.get_options()) {
    if (option->count() == 0 || option->check_lname("jdk")) continue;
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
  Command options = vm_options(run);
  if (run.count("--print-code") != 0 && java.runs_source_file()) {
    options.push_back("-Xpeep:source-file=" + java.program.front());
  }
  replace_process(prepare_launch(chosen_jdk(run), options, java));
}

const Subcommand kRun(add_run_command);

}  // namespace

void add_run_command(CLI::App& app) {
  declare_vm_options(*add_launching_command(app, "run", "Run a Java program on Peep", run_program)->footer(kRunFooter));
}

}  // namespace peep::tools
