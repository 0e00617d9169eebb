#include <memory>

#include "stats/plumbing/output_file.h"
#include "tools/commands/commands.h"
#include "tools/replies/progress_line.h"

namespace peep::tools {
namespace {

constexpr const char* kReportFooter =
    R"(The file has the counters, the regions and the profiles that the VM was started with. They go on counting.

Example:
  peep run --profile alloc -jar server.jar &
  peep report $! now.json
  peep show now.json --view bytes --measure live_bytes)";

struct ReportOptions {
  pid_t pid = 0;
  std::string file;
};

void save_report(const ReportOptions& options) {
  if (options.file.empty()) throw CLI::ValidationError("FILE is empty");
  const auto ask = [&] { return ask_showing_progress(options.pid, {{"report"}, true}); };
  if (options.file == "-") return stats::print_output(ask());
  stats::OutputFile file(options.file);  // first, so that a bad path does not hold the program up
  file.write(ask());
  file.finish();
}

const Subcommand kReport([](CLI::App& app) {
  const auto options = std::make_shared<ReportOptions>();
  CLI::App* command = app.add_subcommand("report", "Write a running VM's report so far");
  add_pid_argument(*command, options->pid);
  command->add_option("FILE", options->file, "The file to write, or - for standard output")->type_name("")->required();
  command->footer(kReportFooter)->callback([options] { save_report(*options); });
});

}  // namespace
}  // namespace peep::tools
