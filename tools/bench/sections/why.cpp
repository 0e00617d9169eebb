// How long `peep why` and `peep waste` take, from the command's start to its end.
#include <string>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

struct Question {
  const char* argument;
  const char* name;
};

double why_row(const Bench& bench, Question question, int millions, std::optional<Target> target) {
  const Program program = bench.program(
      "questions/WhyLeak.java", {std::to_string(millions * 1'000'000), program_folder() / "peep", question.argument});
  const double millis = bench.race(program, {bench.peep({"-Xmx1g"})}).front();
  print({fmt::format("{} on {} million objects", question.name, millions), in_millis(millis), "", millis / 1000, " s",
         target});
  return millis;
}

void why_scaling(const Bench& bench) {
  for (const Question question :
       {Question{"class", "`peep why CLASS`"}, {"holders", "`peep why`"}, {"waste", "`peep waste`"}}) {
    const double few = why_row(bench, question, 1, {});
    const double many = why_row(bench, question, 10, Target{Target::kAtMost, 10});
    // Linear growth gives 10 and quadratic 100. The margin is for the processor's caches.
    print(slowdown_row("Time for 10 million objects over that for 1 million", many, few, Target{Target::kAtMost, 15}));
  }
}

const Section kWhySection("why", why_scaling);

}  // namespace
}  // namespace peep::tools::bench
