#include "vm/instruments/attach/jcmd.h"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>
#include <vector>

#include "vm/instruments/attach/agent_loading.h"
#include "vm/instruments/attach/heap_views.h"
#include "vm/instruments/attach/jcmd_arguments.h"
#include "vm/instruments/attach/settings_views.h"
#include "vm/instruments/attach/thread_view.h"
#include "vm/jdk/common/agent_support.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/management/jmx_agent.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::attach {
namespace {

// Each of these checks all its arguments before it does anything.

Answer print_histogram(JcmdArguments& arguments) {
  const bool is_for_all = arguments.take_switch("-all");
  arguments.take_option("-parallel");
  arguments.expect_no_more();
  return {class_histogram(!is_for_all)};
}

Answer write_heap_dump(JcmdArguments& arguments) {
  DumpWish wish;
  wish.live_only = !arguments.take_switch("-all");
  wish.overwrite = arguments.take_switch("-overwrite");
  wish.compress = arguments.take_option("-gz").has_value();
  arguments.take_option("-parallel");
  const std::optional<std::string> named = arguments.take_option("filename");
  wish.path = named ? *named : arguments.require_word("filename");
  arguments.expect_no_more();
  return heap_dump(wish);
}

Answer load_jar_or_library(JcmdArguments& arguments) {
  const std::string path = arguments.require_word("library path");
  const std::optional<std::string> options = arguments.take_word();
  arguments.expect_no_more();
  if (!path.ends_with(".jar")) return load_agent(path, true, options.value_or(""));
  return load_agent(std::string(agent_support::kInstrumentLibrary), false, options ? path + "=" + *options : path);
}

Answer start_remote_jmx(JcmdArguments& arguments) {
  std::vector<std::pair<std::string, std::string>> settings;
  while (const std::optional<std::string> word = arguments.take_word()) {
    const size_t equals = word->find('=');
    if (equals == std::string::npos) throw std::runtime_error(fmt::format("expected SETTING=VALUE, not '{}'", *word));
    const std::string& name = settings.emplace_back(word->substr(0, equals), word->substr(equals + 1)).first;
    // A misspelt host would have it listen on every address.
    if (!jmx_agent::is_setting(name))
      throw std::runtime_error(fmt::format("Unknown argument '{}' in diagnostic command.", name));
  }
  return {.intervention = "ManagementAgent.start", .java_work = [settings] {
            jmx_agent::start_remote(settings);
            return std::string();
          }};
}

Answer start_local_jmx() {
  return {.intervention = "ManagementAgent.start_local", .java_work = [] {
            jmx_agent::start_local();
            return std::string();
          }};
}

Answer stop_remote_jmx() {
  return {.intervention = "ManagementAgent.stop", .java_work = [] {
            jmx_agent::stop_remote();
            return std::string();
          }};
}

Answer print_jmx_status() { return {.intervention = "ManagementAgent.status", .java_work = jmx_agent::status}; }

Answer print_threads(JcmdArguments& arguments) {
  const ThreadViewOptions options{arguments.take_switch("-l"), arguments.take_switch("-e")};
  arguments.expect_no_more();
  return {thread_view(options)};
}

Answer print_command_line() { return {command_line_view()}; }

Answer print_flags(JcmdArguments& arguments) {
  const bool is_for_all = arguments.take_switch("-all");
  arguments.expect_no_more();
  return {is_for_all ? flag_table_view() : changed_flags_view()};
}

Answer set_flag(JcmdArguments& arguments) {
  const std::string name = arguments.require_word("flag name");
  const std::string value = arguments.take_word().value_or("");
  arguments.expect_no_more();
  return change_flag(name, value);
}

Answer print_system_properties() { return {properties_view(live_system_properties())}; }

Answer print_uptime() { return {fmt::format("{:.3f} s\n", static_cast<double>(uptime_nanos()) / kNanosPerSecond)}; }

Answer print_version() { return {fmt::format("Peep version {}\nJDK {}\n", PEEP_VERSION, landmarks::jdk_version())}; }

Answer print_help(JcmdArguments& arguments);

template <Answer (*kRun)()>
Answer without_arguments(JcmdArguments& arguments) {
  arguments.expect_no_more();
  return kRun();
}

struct Command {
  std::string_view name;
  std::string_view syntax;
  Answer (*run)(JcmdArguments&);
  std::string_view description;
};

constexpr Command kCommands[] = {
    {"GC.class_histogram", " [-all]", print_histogram,
     "Counts the reachable objects by class, or with -all the garbage too. It never collects."},
    {"GC.heap_dump", " [-all] [-overwrite] <filename>", write_heap_dump,
     "Writes an HPROF file. Without -all it collects first, which disturbs the run."},
    {"GC.run", "", without_arguments<full_collection>, "Runs a full collection, which disturbs the run."},
    {"JVMTI.agent_load", " <library path> [<agent option>]", load_jar_or_library,
     "Loads an agent, which disturbs the run."},
    {"ManagementAgent.start", " [<setting>=<value>...]", start_remote_jmx,
     "Starts the JMX agent for remote clients, with settings such as jmxremote.port. It disturbs the run."},
    {"ManagementAgent.start_local", "", without_arguments<start_local_jmx>,
     "Starts the JMX agent for clients on this machine, which disturbs the run."},
    {"ManagementAgent.status", "", without_arguments<print_jmx_status>,
     "Asks the JMX agent how it is set up, which disturbs the run."},
    {"ManagementAgent.stop", "", without_arguments<stop_remote_jmx>,
     "Stops the JMX agent for remote clients, which disturbs the run."},
    {"Thread.print", " [-l] [-e]", print_threads,
     "Prints the threads' stacks, their monitors and any deadlock. -l adds the synchronizers that each owns."},
    {"VM.command_line", "", without_arguments<print_command_line>, "Prints the arguments that the VM was given."},
    {"VM.flags", " [-all]", print_flags,
     "Prints the flags that were given or chosen, or with -all each that Peep has."},
    {"VM.set_flag", " <flag name> <value>", set_flag, "Sets a manageable flag, which disturbs the run."},
    {"VM.system_properties", "", without_arguments<print_system_properties>, "Prints the system properties."},
    {"VM.uptime", "", without_arguments<print_uptime>, "Prints how long the VM has run, by the program's clock."},
    {"VM.version", "", without_arguments<print_version>, "Prints the versions of Peep and of the JDK."},
    {"help", " [-all] [<command name>]", print_help, "Lists the commands, or describes one, or with -all each."},
};

const Command& command_named(std::string_view name) {
  for (const Command& command : kCommands) {
    if (command.name == name) return command;
  }
  throw std::runtime_error(fmt::format("Unknown diagnostic command '{}': 'help' lists those that Peep has", name));
}

Answer print_help(JcmdArguments& arguments) {
  const bool is_for_all = arguments.take_switch("-all");
  const std::optional<std::string> name = arguments.take_word();
  arguments.expect_no_more();
  if (name) {
    const Command& command = command_named(*name);
    return {fmt::format("{0}\n{1}\n\nSyntax : {0}{2}\n", command.name, command.description, command.syntax)};
  }
  std::string list;
  for (const Command& command : kCommands) {
    list +=
        is_for_all ? fmt::format("{}\n\t{}\n\n", command.name, command.description) : fmt::format("{}\n", command.name);
  }
  if (is_for_all) return {list};
  return {"The following commands are available:\n" + list +
          "\nFor more information about a specific command use 'help <command>'.\n"};
}

}  // namespace

Answer run_jcmd(std::string_view line) {
  JcmdArguments arguments(line);
  return command_named(arguments.take_word().value_or("help")).run(arguments);
}

}  // namespace peep::vm::attach
