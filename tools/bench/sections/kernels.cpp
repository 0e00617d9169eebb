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

void library_kernels(const Bench& bench) {
  std::vector<Row> rows;
  for (const fs::path& source : bench.list("library", ".java")) {
    const Program kernel = bench.program("library" / source.filename());
    const std::vector<double> best = bench.race(kernel, {bench.peep(), bench.hotspot()});
    rows.push_back(slowdown_row(kernel.name + ": time over the JIT's", best[0], best[1], Target{Target::kAtMost, 6}));
  }
  print_with_mean("Library kernels over the JIT", rows, Target{Target::kAtMost, 2.2});
}

const Section kKernelsSection("kernels", kernels);
const Section kLibrarySection("library", library_kernels);

}  // namespace
}  // namespace peep::tools::bench
