#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "tools/bench/reference_jdk.h"
#include "tools/bench/results.h"
#include "tools/command_line.h"
#include "tools/locations.h"
#include "tools/process.h"
#include "tools/source_compiler.h"

namespace peep::tools::bench {
namespace {

namespace fs = std::filesystem;

struct BenchOptions {
  std::vector<std::string> filters;
  std::string folder = "programs/bench";
  int rounds = 3;
};

void print(const std::string& text) {
  if (!stats::write_all(STDOUT_FILENO, text)) stats::throw_errno("cannot write the output");
}

std::vector<fs::path> select_sources(const BenchOptions& options) {
  std::error_code error;
  std::vector<fs::path> sources;
  for (const fs::path& file : fs::directory_iterator(options.folder, error)) {
    const auto matches = [&](const std::string& filter) {
      return strcasestr(file.stem().c_str(), filter.c_str()) != nullptr;
    };
    const bool wanted = options.filters.empty() || std::any_of(options.filters.begin(), options.filters.end(), matches);
    if (wanted && file.extension() == ".java") sources.push_back(file);
  }
  if (error) throw std::system_error(error, "cannot list " + options.folder);
  if (sources.empty()) throw CLI::ValidationError("no benchmark in " + options.folder + " matches");
  std::sort(sources.begin(), sources.end());
  return sources;
}

Measurement measure(const std::string& vm_name, Command command, const CompiledSource& program) {
  command.insert(command.end(), {"-cp", program.classes, program.main_class});
  try {
    const ProcessResult result = run_process(command);
    if (result.status != 0) throw std::runtime_error(fmt::format("exit status {}", result.status));
    return parse_measurement(result.output);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{} failed on {}: {}", program.main_class, vm_name, error.what()));
  }
}

void compare(const BenchOptions& options) {
  const std::vector<fs::path> sources = select_sources(options);
  const SourceCompiler compiler(find_jdk17(), api_jar(), cache_folder() / "classes");
  const Jdk reference = find_or_install_jdk25();
  print(fmt::format("Peep against HotSpot {} -Xint, best of {}\n\n{}", reference.version, options.rounds,
                    table_header()));

  std::vector<Comparison> comparisons;
  for (const fs::path& source : sources) {
    const CompiledSource program = compiler.compile(source);
    Comparison comparison{.name = source.stem()};
    // The VMs take turns, so that a change in the machine's load falls on both.
    for (int round = 0; round < options.rounds; ++round) {
      const Measurement peep = measure("Peep", {program_folder() / "peep", "run"}, program);
      comparison.add_round(peep, measure("HotSpot", {reference.java(), "-Xint"}, program));
    }
    print(table_row(comparison));
    comparisons.push_back(comparison);
  }
  print(table_footer(comparisons));
}

}  // namespace
}  // namespace peep::tools::bench

int main(int argc, char** argv) {
  using namespace peep::tools;
  bench::BenchOptions options;
  CLI::App app("Times Java programs on Peep and on HotSpot 25's interpreter.", "peep-bench");
  app.add_option("NAME", options.filters, "Run only the benchmarks whose names contain one of these")->type_name("");
  app.add_option("--rounds", options.rounds, "Take the best of N runs (default 3)")
      ->option_text("N")
      ->transform(positive_number());
  app.add_option("--programs", options.folder, "The benchmarks' folder (default programs/bench)")->option_text("DIR");
  app.footer("Example:\n  peep-bench --rounds 5 Recursion Trees");
  app.callback([&] { bench::compare(options); });
  return run_app(app, {argv + 1, argv + argc});
}
