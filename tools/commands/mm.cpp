#include <sys/stat.h>

#include <memory>

#include "stats/control/memory_command.h"
#include "stats/control/request.h"
#include "stats/plumbing/output_file.h"
#include "stats/plumbing/text.h"
#include "tools/commands/commands.h"
#include "tools/replies/progress_line.h"

namespace peep::tools {
namespace {

constexpr const char* kMmFooter = R"(Commands:
  collect partial|full           Collect the young objects, or all of them
  collect strings|classes        Collect fully, and report the interned strings or classes that went
  check                          Verify headers, references and cards
  trim                           Return trailing free pages to the operating system
  swap-out CLASS|--coldest|--all Drop translated code that no frame is using
  set allowed-memory-percent N   How far the heap may grow past live data
  set collect-memory-percent N   The share of the heap allocated between partial collections
  set overhead-percent-exit N    The share of time in collections that means OutOfMemoryError
  lock, unlock                   While locked, the heap grows instead of collecting
  info KIND                      arrays, areas, objects [CLASS...], classes, layouts [CLASS...], config,
                                 map, modules, module-ages, refs AREA..., all

A setting of 0 is the default. The areas are young, old, metadata, code, stacks and off-heap.

Example:
  peep run -jar server.jar &
  peep mm $! collect full
  peep mm $! info objects java.lang.Thread -o threads.txt)";

struct MmOptions {
  pid_t pid = 0;
  std::vector<std::string> words;
  std::string output;
  bool coldest = false;
  bool all = false;
  bool json = false;
};

stats::MemoryCommand::Verb checked_mm_verb(const std::vector<std::string>& words) {
  try {
    return stats::MemoryCommand::parse(words).verb;
  } catch (const std::runtime_error& error) {
    throw CLI::ValidationError(stats::escape_for_terminal(error.what()));
  }
}

void save_mm_report(const std::string& path, std::string_view report) {
  // A report can hold the contents of the program's objects.
  stats::write_file(path, report, {.mode = S_IRUSR | S_IWUSR});
}

void run_mm(MmOptions options, bool has_output) {
  using Verb = stats::MemoryCommand::Verb;
  if (options.coldest) options.words.emplace_back(stats::MemoryCommand::kColdest);
  if (options.all) options.words.emplace_back(stats::MemoryCommand::kAll);
  const Verb verb = checked_mm_verb(options.words);
  if ((options.coldest || options.all) && verb != Verb::swap_out) {
    throw CLI::ValidationError("--coldest and --all go with swap-out");
  }
  if (has_output && verb != Verb::info) throw CLI::ValidationError("-o goes with info");

  options.words.insert(options.words.begin(), "mm");
  const std::string reply = ask_showing_progress(options.pid, {options.words, options.json});
  has_output&& options.output != "-" ? save_mm_report(options.output, reply) : stats::print_output(reply);
}

const Subcommand kMm([](CLI::App& app) {
  const auto options = std::make_shared<MmOptions>();
  CLI::App* command = app.add_subcommand("mm", "Manage and report on the memory of a running VM");
  add_pid_argument(*command, options->pid);
  command->add_option("COMMAND", options->words, "One of the commands below")->type_name("");
  command->add_flag("--coldest", options->coldest, "With swap-out: the class that has gone unused the longest");
  command->add_flag("--all", options->all, "With swap-out: every class");
  const CLI::Option* output =
      command->add_option("-o,--output", options->output, "With info: write to this file")->type_name("FILE");
  command->add_flag("--json", options->json, "Print JSON");
  command->footer(kMmFooter)->callback([options, output] { run_mm(*options, output->count() != 0); });
});

}  // namespace
}  // namespace peep::tools
