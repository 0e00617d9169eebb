// What the exact profiles cost, over whole processes, the writing of the report included.
#include <functional>

#include "tools/bench/workload.h"

namespace peep::tools::bench {
namespace {

struct ProfileCosts {
  std::vector<Row> allocations, bytecodes;

  void measure(const Bench& bench, const std::string& name, const std::function<TimedRun(const Vm&)>& run_on) {
    const TemporaryFolder scratch;
    const Command report = {"--report", scratch.path() / "report.json"};
    const Vm vms[] = {bench.peep(report), bench.peep(report + Command{"--profile", "alloc"}),
                      bench.peep(report + Command{"--profile", "bytecodes"})};
    double best[] = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < bench.options.rounds; ++round) {
      for (size_t i = 0; i < std::size(vms); ++i)
        best[i] = std::min(best[i], succeeded(run_on(vms[i]), name, "Peep").millis);
    }
    allocations.push_back({name + ": `alloc` over plain", in_millis(best[1]), in_millis(best[0]), best[1] / best[0]});
    bytecodes.push_back({name + ": `bytecodes` over plain", in_millis(best[2]), in_millis(best[0]), best[2] / best[0]});
  }

  void print(const std::string& kind) const {
    print_with_mean(kind + ", `alloc`", allocations, Target{Target::kAtMost, 1.5});
    print_with_mean(kind + ", `bytecodes`", bytecodes, Target{Target::kAtMost, 2});
  }
};

void profile_workloads(const Bench& bench) {
  ProfileCosts costs;
  for (const fs::path& folder : bench.list("workloads", "")) {
    const Workload workload(bench, folder);
    costs.measure(bench, workload.name(), [&](const Vm& vm) { return workload.run_on(vm); });
  }
  costs.print("Workloads");
}

void profile_kernels(const Bench& bench) {
  ProfileCosts costs;
  for (const fs::path& source : bench.list(".", ".java")) {
    const Program kernel = bench.program(source.filename());
    costs.measure(bench, kernel.name, [&](const Vm& vm) { return timed_run(vm.command + kernel.arguments); });
  }
  costs.print("Kernels");
}

const Section kProfiledWorkloadsSection("profiled-workloads", profile_workloads);
const Section kProfiledKernelsSection("profiled-kernels", profile_kernels);

}  // namespace
}  // namespace peep::tools::bench
