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
    CHECK_THROWS_WITH(parse_measurement(output), Contains("expected NAME CHECKSUM ELAPSED_NANOS"));
  }
}

TEST_CASE("a comparison keeps each VM's best time, and the mean is geometric") {
  Comparison sort{.name = "Sort"};
  sort.add_round({"17", 100}, {"17", 900});
  sort.add_round({"17", 150}, {"17", 800});
  CHECK(sort.speedup() == 8);
  CHECK(geometric_mean_speedup({sort, {"Slower", 200, 100}}) == Approx(2));
}

TEST_CASE_METHOD(Installation, "peep-bench runs the chosen programs on both VMs in turn") {
  const std::string turns = folder_ / "turns";
  const ScopedVariable jdk17("JAVA_HOME", make_jdk("17", "printf P >>" + turns + "; echo Sort 42 2000000"));
  folder_.write_script("17/bin/javac", R"(while [ "$1" != -d ]; do shift; done; touch "$2/Sort.class")");
  folder_.write("programs/Sort.java", "");
  folder_.write("programs/Other.java", "");
  const auto run_against = [&](const std::string& hotspot_script) {
    const ScopedVariable jdk25("PEEP_JDK25_HOME", make_jdk("25", hotspot_script));
    return call("peep-bench", {"--programs", folder_ / "programs", "--rounds", "2", "sort"});
  };

  const Outcome agreed = run_against("printf %s $1 >>" + turns + "; echo Sort 42 5000000");
  CHECK(agreed.status == 0);
  CHECK(testing::read_file(turns) == "P-XintP-Xint");
  CHECK_THAT(agreed.out, Catch::EndsWith("Speedup\n"
                                         "Sort                             2.0         5.0     2.50x\n"
                                         "Geometric mean                                       2.50x\n"));

  const Outcome disagreed = run_against("echo Sort 43 5000000");
  CHECK(disagreed.status == 1);
  CHECK_THAT(disagreed.err, Contains("checksum 42 on Peep and 43 on HotSpot"));
  CHECK_THAT(run_against("exit 3").err, Contains("Sort failed on HotSpot: exit status 3"));
  CHECK(call("peep-bench", {"--programs", folder_ / "programs", "nothing"}).status == 2);
}

}  // namespace
}  // namespace peep::tools::bench
