// Programs on real libraries, timed as whole processes.
#include <sstream>
#include <string>
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

// A folder with `args` (java's arguments, one a line), its inputs, and at most one source file.
class Workload {
 public:
  Workload(const Bench& bench, fs::path folder) : folder_(std::move(folder)) {
    std::istringstream lines(read_text(folder_ / "args"));
    for (std::string line; std::getline(lines, line);) arguments_.push_back(line);
    if (arguments_.size() < 3 || arguments_[0] != "-cp") {
      throw std::runtime_error((folder_ / "args").string() + " must start with -cp, a class path and a class");
    }
    std::string& class_path = arguments_[1];
    const std::string placeholder = "{classes}";
    for (const fs::path& file : fs::directory_iterator(folder_)) {
      if (file.extension() != ".java" || !class_path.starts_with(placeholder)) continue;
      const std::string libraries = class_path == placeholder ? "" : class_path.substr(placeholder.size() + 1);
      class_path.replace(0, placeholder.size(), bench.compiler.compile(file, libraries).classes);
    }
  }

  std::string name() const { return folder_.filename(); }

  TimedRun run_on(const Vm& vm) const {
    const TemporaryFolder scratch;
    Command command = vm.command + arguments_;
    std::replace(command.begin(), command.end(), std::string("{tmp}"), scratch.path().string());
    return timed_run(command, folder_);
  }

 private:
  fs::path folder_;
  Command arguments_;
};

// The best times of Peep, HotSpot's interpreter and its JIT, or nothing if HotSpot 25 cannot run the workload.
std::vector<double> race_workload(const Bench& bench, const Workload& workload) {
  // The answer is Java 17's, since a newer class library may print other things. HotSpot's own sin, pow, exp and log
  // differ from the library's in the last bit.
  const Vm oracle{"java 17",
                  bench.java17().command + Command{"-XX:+UnlockDiagnosticVMOptions", "-XX:-UseLibmIntrinsic"}};
  const std::string answer = succeeded(workload.run_on(oracle), workload.name(), oracle.name).out;
  const Vm peers[] = {bench.hotspot({"-Xint", "-XX:+UseSerialGC"}), bench.hotspot()};
  std::vector<double> best(3, INFINITY);
  for (int round = 0; round < bench.options.rounds; ++round) {
    const TimedRun peep = succeeded(workload.run_on(bench.peep()), workload.name(), "Peep");
    if (peep.out != answer) {
      throw std::runtime_error(
          fmt::format("{} printed on Peep:\n{}\nand on java 17:\n{}", workload.name(), peep.out, answer));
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
  print_with_mean("Workloads against `-Xint`", interpreted, Target{Target::kAtLeast, 1.5});
  print_with_mean("Workloads against the JIT", compiled);
}

const Section kWorkloadsSection("workloads", workloads);

}  // namespace
}  // namespace peep::tools::bench
