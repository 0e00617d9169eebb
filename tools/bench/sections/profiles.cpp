// What the exact profiles cost, over whole processes, the writing of the report included.
#include <functional>

#include "tools/bench/workload.h"

namespace peep::tools::bench {
namespace {

struct ProfileCosts {
  struct Kind {
    std::string name;
    double most;
    std::vector<Row> rows = {};
  };
  std::vector<Kind> kinds = {{"alloc", 1.5}, {"bytecodes", 2}, {"lifetimes", 3}};

  void measure(const Bench& bench, const std::string& name, const std::function<TimedRun(const Vm&)>& run_on) {
    const TemporaryFolder scratch;
    const Command report = {"--report", scratch.path() / "report.json"};
    std::vector<Vm> vms = {bench.peep(report)};
    for (const Kind& kind : kinds) vms.push_back(bench.peep(report + Command{"--profile", kind.name}));
    std::vector<double> best(vms.size(), INFINITY);
    for (int round = 0; round < bench.options.rounds; ++round) {
      for (size_t i = 0; i < vms.size(); ++i)
        best[i] = std::min(best[i], succeeded(run_on(vms[i]), name, "Peep").millis);
    }
    for (size_t i = 0; i < kinds.size(); ++i) {
      kinds[i].rows.push_back(
          slowdown_row(fmt::format("{}: `{}` over plain", name, kinds[i].name), best[i + 1], best[0]));
    }
  }

  void print(const std::string& programs) const {
    for (const Kind& kind : kinds)
      print_with_mean(fmt::format("{}, `{}`", programs, kind.name), kind.rows, Target{Target::kAtMost, kind.most});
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
