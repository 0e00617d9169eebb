// How long `peep why` takes, from the command's start to its end.
#include <string>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

double why_row(const Bench& bench, int millions, std::optional<Target> target) {
  const Program program =
      bench.program("questions/WhyLeak.java", {std::to_string(millions * 1'000'000), program_folder() / "peep"});
  const double millis = bench.race(program, {bench.peep({"-Xmx1g"})}).front();
  print(
      {fmt::format("`peep why` on {} million objects", millions), in_millis(millis), "", millis / 1000, " s", target});
  return millis;
}

void why_scaling(const Bench& bench) {
  const double few = why_row(bench, 1, {});
  const double many = why_row(bench, 10, Target{Target::kAtMost, 10});
  // Linear growth gives 10 and quadratic 100. The margin is for the processor's caches.
  print({"Time for 10 million objects over that for 1 million", in_millis(many), in_millis(few), many / few, "x",
         Target{Target::kAtMost, 15}});
}

const Section kWhySection("why", why_scaling);

}  // namespace
}  // namespace peep::tools::bench
