// What a debugger costs, over whole processes, and how long a step back takes.
#include <thread>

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
  const ListeningDebugger debugger(bench, {});
  const Vm vms[] = {bench.peep(), bench.peep({debugger.vm_option()})};
  const auto compare = [&](const std::string& name, const auto& run_on) {
    double millis[] = {INFINITY, INFINITY};
    for (int round = 0; round < bench.options.rounds; ++round) {
      for (size_t i = 0; i < std::size(vms); ++i)
        millis[i] = std::min(millis[i], succeeded(run_on(vms[i]), name, "Peep").millis);
    }
    return slowdown_row(name + ": with a debugger over plain", millis[1], millis[0]);
  };
  std::vector<Row> workloads, kernels;
  for (const fs::path& folder : bench.list("workloads", "")) {
    Workload workload(bench, folder);
    workloads.push_back(compare(workload.name(), [&](const Vm& vm) { return workload.run_on(vm); }));
  }
  print_with_mean("Workloads, with a debugger", workloads, Target{Target::kAtMost, 1.3});
  for (const fs::path& source : bench.list(".", ".java")) {
    const Program kernel = bench.program(source.filename());
    kernels.push_back(compare(kernel.name, [&](const Vm& vm) { return timed_run(vm.command + kernel.arguments); }));
  }
  print_with_mean("Kernels, with a debugger", kernels, Target{Target::kAtMost, 1.3});
}

void step_back(const Bench& bench) {
  ListeningDebugger debugger(bench, {program_folder() / "peep"});
  run(bench.peep({debugger.vm_option()}), bench.program("debugging/LongRun.java", {"60"}));
  if (debugger.process.wait().shell_status() != 0) throw std::runtime_error("the debugger has failed");
  const std::string output = debugger.output.take();
  const std::vector<double> millis = labelled_values(output, "next");
  const auto print_step = [](const std::string& name, double time) {
    print({name, in_millis(time), "", time / 1000, " s", Target{Target::kUnder, 0.3}});
  };
  print_step("A minute into a run, the first step back", labelled_values(output, "first").at(0));
  print_step("The next ones, median", median(millis));
  print_step("The next ones, slowest", std::ranges::max(millis));
}

const Section kColdBreakpointSection("debugger", cold_breakpoint);
const Section kStepBackSection("step-back", step_back);

}  // namespace
}  // namespace peep::tools::bench
