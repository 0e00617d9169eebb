// Seeded runs of real programs, loaded and watched in turn, must agree on every count.
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "stats/control/control_socket.h"
#include "stats/page/page.h"
#include "stats/plumbing/environment.h"
#include "tools/bench/workload.h"

namespace peep::tools::bench {
namespace {

constexpr int kSeededRuns = 20;

// Asks what a monitor with every view open would.
void pester_vms() {
  try {
    for (const pid_t vm : stats::running_vms()) {
      for (const char* request : {"heap", "threads", "map", "view running", "view collected", "view objects"}) {
        stats::ask_vm(vm, request);
      }
    }
  } catch (const std::runtime_error&) {
    // It has just ended, or has not yet begun.
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

std::string counts_of_run(const Bench& bench, const Workload& workload, int number) {
  const TemporaryFolder scratch;
  const fs::path report = scratch.path() / "report.json";
  const Command ways[] = {{},
                          {"--profile", "alloc"},
                          {"--profile", "bytecodes"},
                          {"--profile", "throws,locks,time"},
                          {"--stream", scratch.path() / "frames", "--interval", "5"}};
  const Vm vm = bench.peep(Command{"--seed", "1", "--report", report} + ways[number % std::size(ways)]);

  std::vector<std::jthread> others;
  const auto keep = [&](void (*doing)()) {
    others.emplace_back([doing](const std::stop_token& stop) {
      while (!stop.stop_requested()) doing();
    });
  };
  for (unsigned core = 0; number % 4 == 1 && core < std::thread::hardware_concurrency(); ++core) keep([] {});
  if (number % 4 == 2) keep(pester_vms);
  const std::string output = succeeded(workload.run_on(vm), workload.name(), vm.name).out;

  // The counters come first. Parsing the profiles too would swell this process, whose size its children inherit.
  std::string start;
  std::getline(std::ifstream(report), start, '}');
  const auto counters = nlohmann::json::parse(start + "}}").at("counters");
  std::string counts;
  for (const stats::Counter& counter : stats::kCounters) {
    if (counter.tag > stats::Tag::first_count_stat) counts += counters.at(std::string(counter.name)).dump() + " ";
  }
  return counts + output;
}

void repeat(const Bench& bench) {
  // So that only these runs are watched.
  const TemporaryFolder vms;
  const std::optional<std::string> usual_folder = stats::environment_variable("PEEP_DIR");
  setenv("PEEP_DIR", vms.path().c_str(), 1);
  for (const char* name : {"gson", "h2", "rhino"}) {
    if (!bench.is_chosen(name)) continue;
    const Workload workload(bench, fs::absolute(bench.options.folder) / "workloads" / name);
    std::set<std::string> outcomes;
    for (int number = 0; number < kSeededRuns; ++number) outcomes.insert(counts_of_run(bench, workload, number));
    print({.name = fmt::format("{}: distinct sets of counts in {} seeded runs", name, kSeededRuns),
           .measured = static_cast<double>(outcomes.size()),
           .unit = "",
           .target = Target{Target::kAtMost, 1}});
  }
  setenv("PEEP_DIR", usual_folder.value_or("").c_str(), 1);
}

const Section kRepeatSection("repeat", repeat, /*is_default=*/false);

}  // namespace
}  // namespace peep::tools::bench
