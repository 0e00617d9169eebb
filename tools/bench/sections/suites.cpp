// Work that is long enough for a JIT to pay off: a whole test suite, and a build.
#include <functional>

#include "tools/bench/jsoup.h"

namespace peep::tools::bench {
namespace {

struct Outcome {
  double millis;
  std::string answer;
};

void race_long_job(const Bench& bench, const std::string& name, const std::function<Outcome(const Vm&)>& run_on) {
  const TemporaryFolder scratch;
  const Vm vms[] = {bench.peep(), bench.hotspot(),
                    bench.peep({"--profile", "alloc,bytecodes", "--report", scratch.path() / "report.json"})};
  // From Peep's JDK, since another has other results.
  const std::string answer = run_on(bench.own_java()).answer;
  double best[] = {INFINITY, INFINITY, INFINITY};
  for (int round = 0; round < bench.options.rounds; ++round) {
    for (size_t i = 0; i < std::size(vms); ++i) {
      const Outcome outcome = run_on(vms[i]);
      if (vms[i].name == "Peep" && outcome.answer != answer) {
        throw std::runtime_error(
            fmt::format("{} gave {} on Peep, and {} on {}", name, outcome.answer, answer, bench.own_java().name));
      }
      best[i] = std::min(best[i], outcome.millis);
    }
  }
  print(slowdown_row(name + ": time over the JIT's", best[0], best[1], Target{Target::kAtMost, 1.7}));
  print(slowdown_row(name + ": `alloc,bytecodes` over plain", best[2], best[0], Target{Target::kAtMost, 1.4}));
}

Outcome run_suite(const Jsoup& jsoup, const Vm& vm) {
  const TemporaryFolder scratch;
  const TimedRun result = Jsoup::run_tests(vm, jsoup.suite(), scratch.path());
  const size_t end = result.out.rfind(" tests successful");
  if (end == std::string::npos)
    throw std::runtime_error("jsoup's suite has no summary on " + vm.name + ":\n" + result.out);
  const size_t start = result.out.rfind(' ', end - 1) + 1;
  return {result.millis, result.out.substr(start, end - start) + " passing tests"};
}

Outcome run_build(const Jsoup& jsoup, const Vm& vm) {
  const TemporaryFolder classes;
  const Command build{"-m",
                      "jdk.compiler/com.sun.tools.javac.Main",
                      "-g",
                      "-Xlint:all",
                      "-proc:none",
                      "-encoding",
                      "UTF-8",
                      "-cp",
                      jsoup.class_path.substr(jsoup.class_path.find(':') + 1),
                      "-d",
                      classes.path(),
                      "@build.txt"};
  const TimedRun result =
      succeeded(timed_run(vm.command + build, jsoup.folder, Jsoup::kLimitSeconds), "javac", vm.name);
  size_t count = 0, hash = 0;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(classes.path())) {
    if (!file.is_regular_file()) continue;
    ++count;
    hash += std::hash<std::string>{}(read_file(file));
  }
  return {result.millis, fmt::format("{} class files with hash {:x}", count, hash)};
}

void suites(const Bench& bench) {
  constexpr std::pair<const char*, Outcome (*)(const Jsoup&, const Vm&)> kJobs[] = {{"jsoup's suite", run_suite},
                                                                                    {"A javac build", run_build}};
  bench.require_chosen(std::ranges::count_if(kJobs, [&](const auto& job) { return bench.is_chosen(job.first); }));
  const Jsoup jsoup(bench);
  for (const auto& job : kJobs) {
    if (bench.is_chosen(job.first))
      race_long_job(bench, job.first, [&](const Vm& vm) { return job.second(jsoup, vm); });
  }
}

const Section kSuitesSection("suites", suites);

}  // namespace
}  // namespace peep::tools::bench
