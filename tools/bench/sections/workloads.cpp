// Programs on real libraries, timed as whole processes.
#include <string>
#include <vector>

#include "tools/bench/workload.h"

namespace peep::tools::bench {
namespace {

// The best times of Peep, HotSpot's interpreter and its JIT, or nothing if HotSpot cannot run the workload.
std::vector<double> race_workload(const Bench& bench, const Workload& workload) {
  // The answer is from Peep's JDK, since another class library may print other things. HotSpot's own sin, pow, exp and
  // log differ from the library's in the last bit.
  const Vm oracle{bench.own_java().name,
                  bench.own_java().command + Command{"-XX:+UnlockDiagnosticVMOptions", "-XX:-InlineMathNatives"}};
  const std::string answer = succeeded(workload.run_on(oracle), workload.name(), oracle.name).out;
  const Vm peers[] = {bench.hotspot({"-Xint", "-XX:+UseSerialGC"}), bench.hotspot()};
  std::vector<double> best(3, INFINITY);
  for (int round = 0; round < bench.options.rounds; ++round) {
    const TimedRun peep = succeeded(workload.run_on(bench.peep()), workload.name(), "Peep");
    if (peep.out != answer) {
      throw std::runtime_error(
          fmt::format("{} printed on Peep:\n{}\nand on {}:\n{}", workload.name(), peep.out, oracle.name, answer));
    }
    best[0] = std::min(best[0], peep.millis);
    for (size_t i = 0; i < std::size(peers); ++i) {
      const TimedRun peer = workload.run_on(peers[i]);
      if (peer.status != 0) return {};
      best[i + 1] = std::min(best[i + 1], peer.millis);
    }
  }
  return best;
}

void workloads(const Bench& bench) {
  std::vector<Row> interpreted;
  std::vector<Row> compiled;
  for (const fs::path& folder : bench.list("workloads", "")) {
    const Workload workload(bench, folder);
    const std::vector<double> best = race_workload(bench, workload);
    if (best.empty()) {
      print(fmt::format("| {} | right answer | cannot run it |  |  |  |\n", workload.name()));
      continue;
    }
    interpreted.push_back(speedup_row(workload.name() + ": speed against `-Xint`", best[0], best[1]));
    compiled.push_back(speedup_row(workload.name() + ": speed against the JIT", best[0], best[2]));
  }
  if (interpreted.empty()) return;
  print_with_mean("Workloads against `-Xint`", interpreted, Target{Target::kAtLeast, 3.3});
  print_with_mean("Workloads against the JIT", compiled);
}

const Section kWorkloadsSection("workloads", workloads);

}  // namespace
}  // namespace peep::tools::bench
