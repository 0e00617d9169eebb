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
        speedup_row(kernel.name + ": speed against `-Xint`", best[0], best[1], Target{Target::kAtLeast, 1.3}));
    compiled.push_back(speedup_row(kernel.name + ": speed against the JIT", best[0], best[2]));
  }
  print_with_mean("Kernels against `-Xint`", interpreted, Target{Target::kAtLeast, 2.5});
  print_with_mean("Kernels against the JIT", compiled);
}

const Section kKernelsSection("kernels", kernels);

}  // namespace
}  // namespace peep::tools::bench
