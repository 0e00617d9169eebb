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

void spinner(const Bench& bench) {
  constexpr int kHandOffs = 20'000;
  const Program program = bench.program("threads/Spinner.java", {std::to_string(kHandOffs)});
  const double millis = bench.race(program, {bench.peep()})[0];
  print({"A hand-off from a spinning thread", in_millis(millis), "", millis * 1000 / kHandOffs, " µs",
         Target{Target::kAtMost, 7.6}});
}

struct CrowdCost {
  double millis = INFINITY;  // The best round's.
  double peak_mib = 0;       // The worst round's.
};

CrowdCost crowd_cost(const Bench& bench, const Vm& vm, const fs::path& source, int threads) {
  const Program program = bench.program(source, {std::to_string(threads)});
  CrowdCost cost;
  for (int round = 0; round < bench.options.rounds; ++round) {
    const TimedRun result = run(vm, program);
    cost.millis = std::min(cost.millis, static_cast<double>(parse_measurement(result.out).nanos) / 1e6);
    cost.peak_mib = std::max(cost.peak_mib, result.peak_mib);
  }
  return cost;
}

// Of the time for ten times the threads. Linear growth gives 10 and quadratic 100. The margin is for the processor's
// caches.
constexpr Target kLinearGrowth{Target::kAtMost, 15};

// Prints the peak resident memory, and returns the best time.
double latch_row(const Bench& bench, int threads, std::optional<Target> target) {
  const auto [millis, peak_mib] = crowd_cost(bench, bench.peep(), "threads/Latch.java", threads);
  print({fmt::format("{} threads on a latch: time and peak resident memory", threads), in_millis(millis), "", peak_mib,
         " MiB", target});
  return millis;
}

void latch(const Bench& bench) {
  const double few = latch_row(bench, 10'000, {});
  const double many = latch_row(bench, 100'000, Target{Target::kUnder, 1024});
  print(slowdown_row("Time for 100000 threads over that for 10000", many, few, kLinearGrowth));
}

// The same, with HotSpot's figures beside Peep's.
double parked_row(const Bench& bench, int threads, std::optional<Target> target) {
  const CrowdCost peep = crowd_cost(bench, bench.peep(), "threads/Parked.java", threads);
  const CrowdCost peer = crowd_cost(bench, bench.own_java(), "threads/Parked.java", threads);
  print({fmt::format("{} parked virtual threads: time and peak resident memory", threads), in_millis(peep.millis),
         in_millis(peer.millis) + ", " + in_mib(peer.peak_mib), peep.peak_mib, " MiB", target});
  return peep.millis;
}

void virtual_threads(const Bench& bench) {
  constexpr int kFirstJdk = 21;
  if (bench.jdk.feature() < kFirstJdk) {
    print(fmt::format("| Virtual threads | not run: needs `--jdk {}` or later |  |  |  |  |\n", kFirstJdk));
    return;
  }
  const double few = parked_row(bench, 100'000, {});
  const double many = parked_row(bench, 1'000'000, Target{Target::kUnder, 1024});
  print(slowdown_row("Time for 1000000 virtual threads over that for 100000", many, few, kLinearGrowth));
}

const Section kNotifySection("notify", wait_notify);
const Section kSpinnerSection("spinner", spinner);
const Section kLatchSection("latch", latch);
const Section kVirtualSection("virtual", virtual_threads);

}  // namespace
}  // namespace peep::tools::bench
