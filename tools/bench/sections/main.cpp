#include "tools/bench/bench.h"
#include "tools/plumbing/command_line.h"

namespace peep::tools::bench {
namespace {

std::vector<std::string> section_names() {
  std::vector<std::string> names;
  for (const Section& section : Section::all()) names.emplace_back(section.name);
  return names;
}

void measure(const Options& options) {
  const Bench bench(options);
  print(fmt::format("Peep on JDK {}, beside HotSpot {}; best of {}\n\n{}", bench.jdk.version, bench.peer_jdk.version,
                    options.rounds, table_header()));
  const std::vector<std::string>& named = options.sections;
  for (const Section& section : Section::all()) {
    if (named.empty() ? section.is_default : std::count(named.begin(), named.end(), section.name) > 0)
      section.measure(bench);
  }
}

}  // namespace
}  // namespace peep::tools::bench

int main(int argc, char** argv) {
  using namespace peep::tools;
  peep::stats::fill_standard_descriptors();
  bench::Options options;
  CLI::App app("Measures Peep beside HotSpot, and prints a Markdown table.", "peep-bench");
  app.add_option("SECTION", options.sections, "The sections to run (default: all but gate, repeat and soak)")
      ->type_name("")
      ->check(CLI::IsMember(bench::section_names()));
  app.add_option("--only", options.only, "In a section of several programs, run the programs whose names contain TEXT")
      ->option_text("TEXT");
  app.add_option("--jdk", options.jdk, "Run Peep and HotSpot on this JDK, given by its version or its folder")
      ->option_text("JDK")
      ->check(fault_in_jdk_choice);
  app.add_option("--rounds", options.rounds, "Take the best of N runs (default 3)")
      ->option_text("N")
      ->transform(positive_number());
  app.add_option("--duration", options.soak_seconds, "How long soak runs (default 600)")
      ->option_text("SECONDS")
      ->transform(positive_number());
  app.add_option("--programs", options.folder, "The benchmarks' folder (default programs/bench)")->option_text("DIR");
  app.footer(
      "Examples:\n  peep-bench gc hello\n  peep-bench --jdk 25 --rounds 5 --only Trees kernels\n  peep-bench "
      "--duration 60 "
      "soak");
  app.callback([&] {
    try {
      bench::measure(options);
    } catch (const bench::NothingChosen& error) {
      throw CLI::ValidationError(error.what());
    }
  });
  return run_app(app, {argv + 1, argv + argc});
}
