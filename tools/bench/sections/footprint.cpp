// What Peep costs before a program does anything.
#include <string>
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

void hello(const Bench& bench) {
  const Program program = bench.program("startup/Hello.java");
  const Vm vms[] = {bench.peep(), bench.own_java()};
  double millis[] = {INFINITY, INFINITY};
  std::vector<double> peaks[2];
  // Runs this short are noisy, and cheap to repeat.
  for (int64_t round = 0; round < int64_t{10} * bench.options.rounds; ++round) {
    for (size_t i = 0; i < std::size(vms); ++i) {
      const TimedRun result = run(vms[i], program);
      if (result.out != "Hello, world\n")
        throw std::runtime_error("Hello printed '" + result.out + "' on " + vms[i].name);
      millis[i] = std::min(millis[i], result.millis);
      peaks[i].push_back(result.peak_mib);
    }
  }
  const std::string java = fmt::format("`java` {}", bench.jdk.feature());
  print(speedup_row("Hello world: speed against " + java, millis[0], millis[1], Target{Target::kAtLeast, 1}));
  const double peep = median(peaks[0]);
  const double peer = median(peaks[1]);
  print({"Hello world: resident memory over " + java + "'s", in_mib(peep), in_mib(peer), peep / peer, "x",
         Target{Target::kAtMost, 0.6}});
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
