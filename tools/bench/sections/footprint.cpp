// What Peep costs before a program does anything.
#include <string>
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

struct StartCost {
  double millis = INFINITY;
  std::vector<double> peaks{};
};

std::vector<StartCost> start_costs(const Bench& bench, const fs::path& source, const std::string& answer,
                                   const std::vector<Vm>& vms) {
  const Program program = bench.program(source);
  std::vector<StartCost> costs(vms.size());
  // Runs this short are noisy, and cheap to repeat.
  for (int64_t round = 0; round < int64_t{10} * bench.options.rounds; ++round) {
    for (size_t i = 0; i < vms.size(); ++i) {
      const TimedRun result = run(vms[i], program);
      if (result.out != answer)
        throw std::runtime_error(program.name + " printed '" + result.out + "' on " + vms[i].name);
      costs[i].millis = std::min(costs[i].millis, result.millis);
      costs[i].peaks.push_back(result.peak_mib);
    }
  }
  return costs;
}

void hello(const Bench& bench) {
  constexpr Target kShare{Target::kAtMost, 0.6};
  const std::string over_peer = fmt::format(": time over `java` {}'s", bench.peer_jdk.feature());
  const auto least =
      start_costs(bench, "startup/Hello.java", "Hello, world\n", {bench.peep(), bench.hotspot(), bench.own_java()});
  print(slowdown_row("Hello world" + over_peer, least[0].millis, least[1].millis, kShare));
  const double peep = median(least[0].peaks), own_java = median(least[2].peaks);
  print({fmt::format("Hello world: resident memory over `java` {}'s", bench.jdk.feature()), in_mib(peep),
         in_mib(own_java), peep / own_java, "x", kShare});
  const auto modern =
      start_costs(bench, "startup/Modern.java", "Point[x=3, y=3] is 6 steps away\n", {bench.peep(), bench.hotspot()});
  print(slowdown_row("A lambda, a record and `String.format`" + over_peer, modern[0].millis, modern[1].millis, kShare));
}

void library_size(const Bench& /*bench*/) {
  const TemporaryFolder scratch;
  const fs::path stripped = scratch.path() / "libjvm.so";
  succeeded(timed_run({"strip", "-o", stripped, vm_folder() / "libjvm.so"}), "strip", "libjvm.so");
  print(
      {.name = "Stripped `libjvm.so`", .measured = static_cast<double>(fs::file_size(stripped)) / 1e6, .unit = " MB"});
}

const Section kHelloSection("hello", hello);
const Section kSizeSection("size", library_size);

}  // namespace
}  // namespace peep::tools::bench
