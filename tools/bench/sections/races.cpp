// What the race detector costs, over whole processes.
#include <functional>

#include "tools/bench/workload.h"

namespace peep::tools::bench {
namespace {

struct RaceCosts {
  std::vector<Row> times, memories;

  void measure(const Bench& bench, const std::string& name, const std::function<TimedRun(const Vm&)>& run_on) {
    const Vm vms[] = {bench.peep(), bench.peep({"--races"})};
    double millis[] = {INFINITY, INFINITY}, mib[] = {INFINITY, INFINITY};
    for (int round = 0; round < bench.options.rounds; ++round) {
      for (size_t i = 0; i < std::size(vms); ++i) {
        const TimedRun result = succeeded(run_on(vms[i]), name, "Peep");
        millis[i] = std::min(millis[i], result.millis);
        mib[i] = std::min(mib[i], result.peak_mib);
      }
    }
    times.push_back(slowdown_row(name + ": `--races` over plain", millis[1], millis[0]));
    memories.push_back({name + ": its memory", in_mib(mib[1]), in_mib(mib[0]), mib[1] / mib[0]});
  }

  void print(const std::string& kind) const {
    print_with_mean(kind + ", `--races`", times, Target{Target::kAtMost, 4});
    print_with_mean(kind + ", its memory", memories, Target{Target::kAtMost, 3});
  }
};

// Most of the programs start no thread, and the detector would have nothing to do.
Program second_thread(const Bench& bench) { return bench.program("threads/WithSecondThread.java"); }

void races_in_workloads(const Bench& bench) {
  RaceCosts costs;
  for (const fs::path& folder : bench.list("workloads", "")) {
    Workload workload(bench, folder);
    workload.run_through(second_thread(bench));
    costs.measure(bench, workload.name(), [&](const Vm& vm) { return workload.run_on(vm); });
  }
  costs.print("Workloads");
}

void races_in_kernels(const Bench& bench) {
  RaceCosts costs;
  for (const fs::path& source : bench.list(".", ".java")) {
    const Program kernel = bench.program(source.filename());
    const Command arguments = through(second_thread(bench), kernel.arguments);
    costs.measure(bench, kernel.name, [&](const Vm& vm) { return timed_run(vm.command + arguments); });
  }
  costs.print("Kernels");
}

const Section kRaceWorkloadsSection("races-workloads", races_in_workloads);
const Section kRaceKernelsSection("races-kernels", races_in_kernels);

}  // namespace
}  // namespace peep::tools::bench
