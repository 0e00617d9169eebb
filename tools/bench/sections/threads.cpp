// The cost of switching threads, and of having many.
#include <string>
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

void wait_notify(const Bench& bench) {
  const std::vector<double> best =
      bench.race(bench.program("threads/WaitNotify.java"), {bench.peep(), bench.hotspot()});
  print(speedup_row("`wait` and `notify`: speed against HotSpot", best[0], best[1], Target{Target::kAtLeast, 20}));
}

// Prints the peak resident memory, and returns the best time.
double latch_row(const Bench& bench, int threads, std::optional<Target> target) {
  const Program program = bench.program("threads/Latch.java", {std::to_string(threads)});
  double millis = INFINITY;
  double peak_mib = 0;
  for (int round = 0; round < bench.options.rounds; ++round) {
    const TimedRun result = run(bench.peep(), program);
    millis = std::min(millis, static_cast<double>(parse_measurement(result.out).nanos) / 1e6);
    peak_mib = std::max(peak_mib, result.peak_mib);
  }
  print({fmt::format("{} threads on a latch: time and peak resident memory", threads), in_millis(millis), "", peak_mib,
         " MiB", target});
  return millis;
}

void latch(const Bench& bench) {
  const double few = latch_row(bench, 10'000, {});
  const double many = latch_row(bench, 100'000, Target{Target::kUnder, 1024});
  // Linear growth gives 10 and quadratic 100. The margin is for the processor's caches.
  print({"Time for 100000 threads over that for 10000", in_millis(many), in_millis(few), many / few, "x",
         Target{Target::kAtMost, 15}});
}

const Section kNotifySection("notify", wait_notify);
const Section kLatchSection("latch", latch);

}  // namespace
}  // namespace peep::tools::bench
