// What it costs to judge each test of a real suite by itself.
#include <nlohmann/json.hpp>

#include "tools/bench/jsoup.h"

namespace peep::tools::bench {
namespace {

void gate(const Bench& bench) {
  const Jsoup jsoup(bench);
  const TemporaryFolder scratch;
  // The console launcher leaves the same classes out, by their names.
  const Vm judge{"Peep", bench.peep_command("test") +
                             Command{"--json", "--jobs", "2", "--exclude", "*IT", "-cp", jsoup.class_path}};
  Jsoup::run_tests(judge, {"--update"}, scratch.path());

  double plain_millis = INFINITY, judging_millis = INFINITY;
  nlohmann::json verdict;
  for (int round = 0; round < bench.options.rounds; ++round) {
    const TimedRun all = Jsoup::run_tests(bench.peep(), jsoup.suite(), scratch.path());
    const TimedRun each = Jsoup::run_tests(judge, {}, scratch.path());
    verdict = nlohmann::json::parse(each.out);
    if (all.out.find(fmt::format(" {} tests successful", verdict["judged"].get<int>())) == std::string::npos) {
      throw std::runtime_error("peep test has judged other tests than pass in a plain run:\n" + all.out);
    }
    plain_millis = std::min(plain_millis, all.millis);
    judging_millis = std::min(judging_millis, each.millis);
  }
  const int judged = verdict["judged"];
  print(slowdown_row(fmt::format("`peep test` on {} tests of jsoup, over `peep run`", judged), judging_millis,
                     plain_millis, Target{Target::kAtMost, 3}));
  const auto kilobytes = [&](const char* name) {
    return static_cast<double>(fs::file_size(scratch.path() / name)) / 1000;
  };
  print({"Their baseline, with its summary by method", "", "",
         kilobytes("peep-baseline.txt") + kilobytes("peep-baseline.txt.methods"), " KB", Target{Target::kUnder, 500}});
  print({"Reading it and comparing", "", "", verdict["seconds"]["comparing"], " s", Target{Target::kUnder, 1}});
  print({"Those tests whose counts did not repeat", "", "",
         static_cast<double>(judged - verdict["totals"]["unchanged"].get<int>()), ""});
}

const Section kGateSection("gate", gate, /*is_default=*/false);

}  // namespace
}  // namespace peep::tools::bench
