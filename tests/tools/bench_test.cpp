#include <catch2/catch.hpp>

#include "tests/tools/installation.h"
#include "tools/bench/results.h"

namespace peep::tools::bench {
namespace {

using Catch::Contains;
using testing::ScopedVariable;

TEST_CASE("a measurement is the output's last line") {
  const Measurement measurement = parse_measurement("warming up\nSort -17 2500\n");
  CHECK(measurement.checksum == "-17");
  CHECK(measurement.nanos == 2500);
  for (const char* output : {"", "Sort 17\n", "Sort 17 0\n", "Sort 17 25ms\n", "Sort 17 25\ndone\n"}) {
    CHECK_THROWS_WITH(parse_measurement(output), Contains("expected NAME CHECKSUM NANOS"));
  }
}

TEST_CASE("labelled values and pauses are picked out of other lines") {
  CHECK(labelled_values("resident 10\nresidents 1\nresident 12\n", "resident") == std::vector<double>{10, 12});
  CHECK_THROWS_WITH(labelled_values("Sort 17 25\n", "live"), Contains("'live'"));

  const std::vector<Pause> pauses = parse_pauses(
      "[12:00:00.100] [gc] GC(0) Pause Partial 4096K->3849K(20288K) 10.5ms\n"
      "a warning\n"
      "[12:00:00.200] [gc] GC(1) Pause Full 25278K->642K(8192K) 1.25ms\n");
  REQUIRE(pauses.size() == 2);
  CHECK((!pauses[0].is_full && pauses[0].millis == 10.5));
  CHECK((pauses[1].is_full && pauses[1].millis == 1.25));
}

TEST_CASE("means and medians need values") {
  CHECK(geometric_mean({8, 0.5}) == Approx(2));
  CHECK(median({9, 1, 2}) == 2);
  CHECK(median({9, 1, 2, 4}) == 3);
  CHECK_THROWS(geometric_mean({}));
  CHECK_THROWS(median({}));
}

TEST_CASE("a row says whether its target is met") {
  const auto row = [](double measured, Target::Kind kind) {
    return table_row({.name = "Size", .measured = measured, .unit = " MB", .target = Target{kind, 2}});
  };
  CHECK(row(2, Target::kAtMost) == "| Size |  |  | 2.00 MB | at most 2 MB | yes |\n");
  CHECK_THAT(row(2.1, Target::kAtMost), Contains("**no**"));
  CHECK_THAT(row(2, Target::kUnder), Contains("**no**"));
  CHECK_THAT(row(2, Target::kAtLeast), Contains("yes"));
  CHECK_THAT(row(1.9, Target::kAtLeast), Contains("**no**"));
}

TEST_CASE_METHOD(Installation, "peep-bench runs the chosen programs on both VMs in turn") {
  const std::string turns = folder_ / "turns";
  const std::string compiles = R"(case $* in *peep.source.Main*)
    while [ "$1" != peep.source.Main ]; do shift; done; printf 'Sort\0\0\0' >"$4/launch"; exit;; esac; )";
  const ScopedVariable jdk17("JAVA_HOME", make_jdk("17", compiles + "printf P >>" + turns + "; echo Sort 42 2000000"));
  folder_.write_script("17/bin/javac", "");
  folder_.write("programs/Sort.java", "");
  folder_.write("programs/Other.java", "");
  const auto run_against = [&](const std::string& hotspot_script) {
    const ScopedVariable jdk25("PEEP_JDK25_HOME", make_jdk("25", hotspot_script));
    return call("peep-bench", {"--programs", folder_ / "programs", "--rounds", "2", "--only", "sort", "kernels"});
  };

  const Outcome agreed = run_against("printf %s $1 >>" + turns + "; echo Sort 42 6000000");
  CHECK(agreed.status == 0);
  CHECK(testing::read_file(turns) == "P-Xint-cpP-Xint-cp");
  CHECK_THAT(agreed.out, Contains("| Sort: speed against `-Xint` | 2.00 ms | 6.00 ms | 3.00x | at least 2.5x | yes |"));
  CHECK_THAT(agreed.out, Contains("geometric mean of 1** |  |  | 3.00x | at least 5.5x | **no** |"));

  const Outcome disagreed = run_against("echo Sort 43 5000000");
  CHECK(disagreed.status == 1);
  CHECK_THAT(disagreed.err, Contains("checksum 42 on Peep and 43 on HotSpot"));
  CHECK_THAT(run_against("exit 3").err, Contains("Sort failed on HotSpot: exit status 3"));
  CHECK(call("peep-bench", {"--programs", folder_ / "programs", "nothing"}).status == 2);
  const ScopedVariable jdk25("PEEP_JDK25_HOME", folder_ / "25");
  CHECK(call("peep-bench", {"--programs", folder_ / "programs", "--only", "nothing", "kernels"}).status == 2);
}

TEST_CASE_METHOD(Installation, "peep-bench --jdk puts both VMs on that JDK") {
  const std::string jdk = make_jdk("17.0.99", "true");
  const ScopedVariable unused("PEEP_JDK25_HOME", folder_ / "nowhere");
  const Outcome outcome = call("peep-bench", {"--jdk", jdk, "virtual"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Contains("Peep on JDK 17.0.99, beside HotSpot 17.0.99"));
  CHECK_THAT(outcome.out, Contains("| Virtual threads | not run: needs `--jdk 21` or later |"));
}

TEST_CASE_METHOD(Installation, "a workload must print on Peep what it prints on java 17") {
  const ScopedVariable jdk25("PEEP_JDK25_HOME", make_jdk("25", "true"));
  folder_.write("programs/workloads/sum/args", "-cp\nsum.jar\nSum\n");
  const auto run_where_peep_prints = [&](const std::string& answer) {
    const std::string script = "case $* in *InlineMathNatives*) echo 42;; *) echo " + answer + ";; esac";
    const ScopedVariable jdk17("JAVA_HOME", make_jdk("17", script));
    return call("peep-bench", {"--programs", folder_ / "programs", "workloads"});
  };
  CHECK(run_where_peep_prints("42").status == 0);
  const Outcome wrong = run_where_peep_prints("43");
  CHECK(wrong.status == 1);
  CHECK_THAT(wrong.err, Contains("sum printed on Peep:\n43"));
}

}  // namespace
}  // namespace peep::tools::bench
