// Small programs that time their own work.
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

void kernels(const Bench& bench) {
  std::vector<Row> interpreted;
  std::vector<Row> compiled;
  for (const fs::path& source : bench.list(".", ".java")) {
    const Program kernel = bench.program(source.filename());
    const std::vector<double> best = bench.race(kernel, {bench.peep(), bench.hotspot({"-Xint"}), bench.hotspot()});
    interpreted.push_back(
        speedup_row(kernel.name + ": speed against `-Xint`", best[0], best[1], Target{Target::kAtLeast, 2.5}));
    compiled.push_back(speedup_row(kernel.name + ": speed against the JIT", best[0], best[2]));
  }
  print_with_mean("Kernels against `-Xint`", interpreted, Target{Target::kAtLeast, 5.5});
  print_with_mean("Kernels against the JIT", compiled);
}

void race_library(const Bench& bench, const std::string& name, int scale, bool has_targets) {
  const auto at_most = [&](double bound) {
    return has_targets ? std::optional(Target{Target::kAtMost, bound}) : std::nullopt;
  };
  const Command flag{fmt::format("-Dscale={}", scale)};
  std::vector<Row> rows;
  for (const fs::path& source : bench.list("library", ".java")) {
    const Program kernel = bench.program("library" / source.filename());
    const std::vector<double> best = bench.race(kernel, {bench.peep(flag), bench.hotspot(flag)});
    rows.push_back(
        slowdown_row(fmt::format("{}{}: time over the JIT's", kernel.name, name), best[0], best[1], at_most(6)));
  }
  print_with_mean(fmt::format("Library kernels{} over the JIT", name), rows, at_most(2.2));
}

void library_kernels(const Bench& bench) { race_library(bench, "", 1, true); }

// Much of the JIT's time for the usual size goes on warming up.
void long_library_kernels(const Bench& bench) { race_library(bench, " × 10", 10, false); }

const Section kKernelsSection("kernels", kernels);
const Section kLibrarySection("library", library_kernels);
const Section kLongLibrarySection("long-library", long_library_kernels);

}  // namespace
}  // namespace peep::tools::bench
