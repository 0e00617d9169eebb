// How fast schedules are explored, and what that finds beside running a program over and over.
#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

constexpr double kRerunMillis = 3000;

struct Exploration {
  double millis;
  nlohmann::json findings;
};

// On one core. The samples lie beside the benchmarks' folder.
Exploration explore_sample(const Bench& bench, const Program& program, const std::string& seeds) {
  const Command command = bench.peep_command("explore") + Command{"--json", "--jobs", "1", "--seeds", seeds};
  const TimedRun result = timed_run(command + program.arguments);
  if (result.status != 1 || result.out.empty()) succeeded(result, program.name, "peep explore");
  return {result.millis, nlohmann::json::parse(result.out)};
}

void explore_rate(const Bench& bench, const std::string& name, std::optional<Target> target) {
  constexpr int kSeeds = 1000;
  const Program program = bench.program("../races/fixed/" + name + ".java");
  double millis = std::numeric_limits<double>::infinity();
  for (int round = 0; round < bench.options.rounds; ++round) {
    const Exploration search = explore_sample(bench, program, fmt::format("1..{}", kSeeds));
    if (!search.findings["failure"].is_null()) throw std::runtime_error(name + " fails under exploration");
    millis = std::min(millis, search.millis);
  }
  const double plain_millis = run(bench.own_java(), program).millis;
  print({fmt::format("Schedules of {} on one core, and runs of {}", name, bench.own_java().name),
         in_millis(millis / kSeeds), in_millis(plain_millis), kSeeds * 1000 / millis, " a second", target});
}

// A run that has not ended after a second has deadlocked.
void explore_fault(const Bench& bench, const Program& program) {
  const Exploration search = explore_sample(bench, program, "1..1000");
  if (search.findings["failure"].is_null()) throw std::runtime_error(program.name + " does not fail under exploration");
  int runs = 0, hits = 0, hits_in_same_time = 0;
  for (double spent = 0; spent < std::max(kRerunMillis, search.millis); ++runs) {
    const TimedRun plain = timed_run(bench.own_java().command + Command{"-ea"} + program.arguments, ".", 1);
    hits += plain.status != 0 ? 1 : 0;
    if (spent < search.millis) hits_in_same_time = hits;
    spent += plain.millis;
  }
  print({program.name + ": failures of " + bench.own_java().name + " in the time that the search takes",
         fmt::format("found in {}, schedule {}", in_millis(search.millis), search.findings["schedules"].get<int>()),
         fmt::format("{} of {} runs in {:.0f} s", hits, runs, kRerunMillis / 1000),
         static_cast<double>(hits_in_same_time), ""});
}

// The whole command, with JUnit's start and the test's first run.
void explore_test_rate(const Bench& bench) {
  constexpr int kSeeds = 3000;
  std::string jars;
  for (const char* name : {"junit-jupiter-api", "junit-jupiter-engine", "junit-platform-commons",
                           "junit-platform-engine", "junit-platform-launcher", "opentest4j", "apiguardian-api"}) {
    jars += fmt::format(":/usr/share/java/{}.jar", name);
  }
  const TemporaryFolder classes;
  const Command javac{bench.jdk.home / "bin/javac",
                      "-cp",
                      jars.substr(1),
                      "-d",
                      classes.path(),
                      bench.options.folder + "/suites/ExecutorTest.java"};
  succeeded(timed_run(javac), "ExecutorTest.java", "javac");
  const Command command =
      bench.peep_command("test") +
      Command{
          "--explore", "--jobs", "1", "--seeds", fmt::format("1..{}", kSeeds), "-cp", classes.path().string() + jars};
  double millis = std::numeric_limits<double>::infinity();
  for (int round = 0; round < bench.options.rounds; ++round) {
    millis = std::min(millis, succeeded(timed_run(command), "ExecutorTest", "peep test").millis);
  }
  print({"Schedules of a JUnit 5 test with an executor on one core", in_millis(millis / kSeeds), "",
         kSeeds * 1000 / millis, " a second", Target{Target::kAtLeast, 200}});
}

void explore_crowd(const Bench& bench) {
  const Exploration search = explore_sample(bench, bench.program("threads/OneOfAHundred.java"), "1..");
  print({"A fault that needs one thread of a hundred",
         fmt::format("schedule {}", search.findings["schedules"].get<int>()), "", search.millis / 1000, " s",
         Target{Target::kAtMost, 60}});
}

void explore_samples(const Bench& bench) {
  explore_rate(bench, "TransferOrderFixed", Target{Target::kAtLeast, 100});
  explore_rate(bench, "ExecutorShutdownFixed", Target{Target::kAtLeast, 100});
  explore_test_rate(bench);
  explore_crowd(bench);
  for (const fs::path& source : bench.list("../races", ".java")) explore_fault(bench, bench.program(source));
}

const Section kExploreSection("explore", explore_samples);

}  // namespace
}  // namespace peep::tools::bench
