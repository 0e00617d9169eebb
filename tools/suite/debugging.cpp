#include "tools/suite/debugging.h"

#include <algorithm>
#include <cmath>

#include "stats/plumbing/text.h"
#include "tools/plumbing/interruptions.h"
#include "tools/suite/lanes.h"

namespace peep::tools::suite {

void debug_first_failure(const Verdict& verdict, RunSettings settings, const std::string& address) {
  const auto has_schedule = [](const TestVerdict& test) {
    return test.exploration && test.exploration->findings.failure;
  };
  const auto test =
      std::ranges::find_if(verdict.tests, [&](const TestVerdict& each) { return has_schedule(each) || each.rerun; });
  if (test == verdict.tests.end())
    return stats::print_message("no test has run and failed, so there is nothing to debug");
  stats::print_message("debugging " + stats::escape_for_terminal(test->name));
  if (has_schedule(*test)) test->exploration->debug(address);

  settings.debug_address = address;
  settings.failure = test->rerun->fingerprint;
  settings.timeout_seconds = INFINITY;
  settings.races = test->has_race;
  if (!settings.races) settings.ignored_races.clear();
  run_until_interrupted([&] {
    Lanes lanes(settings);
    lanes.add(test->rerun->order, [](const Reply& /*known*/) {});
    lanes.finish_jobs([] {});
  });
}

}  // namespace peep::tools::suite
