// Resident memory over a long run.
#include <string>
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

void soak(const Bench& bench) {
  const int seconds = bench.options.soak_seconds;
  const Program program = bench.program("threads/Soak.java", {std::to_string(seconds)});
  const TimedRun result = run(bench.peep({"-Xmx64m"}), program, seconds + kLimitSeconds);
  std::vector<double> mib;
  for (const double kib : labelled_values(result.out, "resident")) mib.push_back(kib / 1024);
  const auto count = std::ssize(mib);
  for (int i = 0; i < count; ++i) {
    print({.name = fmt::format("Soak: resident after {:g} s", (i + 1.0) * seconds / count),
           .measured = mib[i],
           .unit = " MiB"});
  }
  // The first quarter is left out, as the heap is still finding its size.
  const double early = median({mib.begin() + count / 4, mib.begin() + count / 2});
  const double late = median({mib.end() - count / 4, mib.end()});
  print({fmt::format("Soak: drift from the second quarter to the last, in {} rounds",
                     parse_measurement(result.out).checksum),
         in_mib(late), in_mib(early), 100 * (late / early - 1), "%", Target{Target::kAtMost, 5}});
}

const Section kSoakSection("soak", soak, /*is_default=*/false);

}  // namespace
}  // namespace peep::tools::bench
