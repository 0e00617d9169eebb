#include <filesystem>
#include <memory>

#include "tools/commands/commands.h"
#include "tools/replies/progress_line.h"

namespace peep::tools {
namespace {

constexpr const char* kDumpFooter =
    R"(The file is in HPROF format, for tools such as VisualVM. It must not exist yet.
Nothing is collected first, so uncollected garbage is in it.

Example:
  peep run -jar server.jar &
  peep dump $! server.hprof)";

struct DumpOptions {
  pid_t pid = 0;
  std::string file;
  bool json = false;
};

void dump_heap(const DumpOptions& options) {
  if (options.file.empty() || options.file == "-") throw CLI::ValidationError("FILE must name a new file");
  // The VM writes it, from a working folder of its own.
  const stats::Request request{{"dump", std::filesystem::absolute(options.file)}, options.json};
  stats::print_output(ask_showing_progress(options.pid, request));
}

const Subcommand kDump([](CLI::App& app) {
  const auto options = std::make_shared<DumpOptions>();
  CLI::App* command = app.add_subcommand("dump", "Write a heap dump of a running VM");
  add_pid_argument(*command, options->pid);
  command->add_option("FILE", options->file, "The file to create")->type_name("")->required();
  command->add_flag("--json", options->json, "Print the summary as JSON");
  command->footer(kDumpFooter)->callback([options] { dump_heap(*options); });
});

}  // namespace
}  // namespace peep::tools
