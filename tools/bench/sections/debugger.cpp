// What a debugger costs, and how long a step back takes.
#include <thread>

#include "tools/bench/jsoup.h"
#include "tools/bench/workload.h"

namespace peep::tools::bench {
namespace {

// It runs on HotSpot, beside the VMs that connect to it.
class ListeningDebugger {
 public:
  ListeningDebugger(const Bench& bench, const Command& more)
      : process(bench.hotspot({"-XX:TieredStopAtLevel=1"}).command +
                    bench.program("debugging/Debugger.java", Command{port_file_} + more).arguments,
                {.output = output.descriptor()}) {}

  std::string vm_option() const {
    constexpr int kMostWaits = 600;
    for (int wait = 0; wait < kMostWaits; ++wait) {
      const std::string port = fs::exists(port_file_) ? read_file(port_file_) : "";
      if (port.ends_with('\n')) return "-agentlib:jdwp=transport=dt_socket,address=" + port.substr(0, port.size() - 1);
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    throw std::runtime_error("the debugger did not start");
  }

 private:
  TemporaryFolder folder_;
  std::string port_file_ = folder_.path() / "port";

 public:
  CapturedOutput output{"the debugger's output", 1 << 16};
  ChildProcess process;
};

void cold_breakpoint(const Bench& bench) {
  constexpr Target kTarget{Target::kAtMost, 1.3};
  const ListeningDebugger debugger(bench, {});
  const Vm vms[] = {bench.peep(), bench.peep({debugger.vm_option()})};
  const auto compare = [&](const std::string& name, const auto& run_on) {
    double millis[] = {INFINITY, INFINITY};
    for (int round = 0; round < bench.options.rounds; ++round) {
      for (size_t i = 0; i < std::size(vms); ++i) millis[i] = std::min(millis[i], run_on(vms[i]).millis);
    }
    return slowdown_row(name + ": with a debugger over plain", millis[1], millis[0]);
  };
  std::vector<Row> workloads, kernels;
  for (const fs::path& folder : bench.list("workloads", "")) {
    Workload workload(bench, folder);
    workloads.push_back(compare(
        workload.name(), [&](const Vm& vm) { return succeeded(workload.run_on(vm), workload.name(), vm.name); }));
  }
  print_with_mean("Workloads, with a debugger", workloads, kTarget);
  const Jsoup jsoup(bench);
  const TemporaryFolder scratch;
  Row suite =
      compare("jsoup's suite", [&](const Vm& vm) { return Jsoup::run_tests(vm, jsoup.suite(), scratch.path()); });
  suite.target = kTarget;
  print(suite);
  for (const fs::path& source : bench.list(".", ".java")) {
    const Program kernel = bench.program(source.filename());
    const std::vector<double> millis = bench.race(kernel, {vms[0], vms[1]});
    kernels.push_back(slowdown_row(kernel.name + ": with a debugger over plain", millis[1], millis[0]));
  }
  print_with_mean("Kernels, with a debugger", kernels, kTarget);
}

void step_back(const Bench& bench) {
  ListeningDebugger debugger(bench, {program_folder() / "peep"});
  run(bench.peep({debugger.vm_option()}), bench.program("debugging/LongRun.java", {"60"}));
  if (debugger.process.wait().shell_status() != 0) throw std::runtime_error("the debugger has failed");
  const std::string output = debugger.output.take();
  const std::vector<double> steps = labelled_values(output, "step");
  const auto print_time = [](const std::string& name, double millis, std::optional<Target> target) {
    print({name, in_millis(millis), "", millis / 1000, " s", target});
  };
  print_time("A minute into a run: `peep direction`", labelled_values(output, "turn").at(0), {});
  print_time("A step back, median of 20", median(steps), Target{Target::kUnder, 0.3});
  print_time("A step back, slowest", std::ranges::max(steps), Target{Target::kUnder, 0.3});
}

const Section kColdBreakpointSection("debugger", cold_breakpoint);
const Section kStepBackSection("step-back", step_back);

}  // namespace
}  // namespace peep::tools::bench
