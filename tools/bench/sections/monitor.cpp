// What the live monitor costs, with a real browser on the same machine.
// It needs chromium, and `npm ci` in tools/monitor.
#include <string>
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

void monitor_cost(const Bench& bench) {
  const Program program = bench.program("monitor/BigHeap.java");
  const Vm alone = bench.peep({"-Xms2g", "-Xmx2g"});
  const Command browser = {"node", fs::path(bench.options.folder) / "monitor/watch.mjs"};
  const Vm watched = {"Peep with the monitor", browser + alone.command + Command{"--monitor"}};
  const auto millis = [](const std::string& output) {
    return static_cast<double>(parse_measurement(output).nanos) / 1e6;
  };

  double best_alone = INFINITY;
  double best_watched = INFINITY;
  double slowest_map = INFINITY;
  double heap_gib = 0;
  for (int round = 0; round < bench.options.rounds; ++round) {
    best_alone = std::min(best_alone, millis(run(alone, program).out));
    const std::string output = run(watched, program).out;
    best_watched = std::min(best_watched, millis(output));
    slowest_map = std::min(slowest_map, labelled_values(output, "redraws-per-1000-seconds").front() / 1000);
    heap_gib = labelled_values(output, "heap-bytes").front() / (1 << 30);
  }
  print({.name = fmt::format("Monitor: redraws of the map of a {:.1f} GiB heap", heap_gib),
         .measured = slowest_map,
         .unit = " a second",
         .target = Target{Target::kAtLeast, 5}});
  print({"Monitor: speed lost with the overview and the map open", in_millis(best_watched), in_millis(best_alone),
         100 * (1 - best_alone / best_watched), "%", Target{Target::kAtMost, 10}});
}

const Section kMonitorSection("monitor", monitor_cost);

}  // namespace
}  // namespace peep::tools::bench
