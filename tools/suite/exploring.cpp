#include "tools/suite/exploring.h"

#include <fmt/format.h>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "tools/explore/obstacle.h"
#include "tools/suite/lane.h"

namespace peep::tools::suite {
namespace {

// What the annotation says goes before the command line.
void apply_mark(explore::Settings& settings, const Mark& mark) {
  const auto parsed = [&](const char* name, const std::string& text, auto parse) {
    const auto value = parse(text);
    if (value) return *value;
    throw explore::Obstacle(
        fmt::format("@Explore has {} = \"{}\", which is not one", name, stats::escape_for_terminal(text)));
  };
  if (!mark.seeds.empty()) settings.given_seeds = parsed("seeds", mark.seeds, explore::parse_seed_range);
  if (!mark.time.empty()) settings.given_seconds = parsed("time", mark.time, explore::parse_duration);
  if (!mark.tries.empty()) settings.tries = parsed("tries", mark.tries, explore::parse_tries);
  settings.races |= mark.races == "true";
  if (!mark.ignored_races.empty())
    settings.ignored_races += (settings.ignored_races.empty() ? "" : ",") + mark.ignored_races;
  if (const std::optional<uint32_t> stall = stats::parse_integer<uint32_t>(mark.stall)) {
    settings.stall_millis = *stall;
    settings.may_outlast_sleep = false;
  }
}

void fail(Result& result, std::string reason) {
  result.outcome = Result::Outcome::failed;
  result.reason = std::move(reason);
  result.output.clear();
}

}  // namespace

explore::Verdict explore_test(Result& result, const RunSettings& run, explore::Settings settings,
                              const std::string& label) {
  settings.is_test = true;
  settings.jdk = run.jdk;
  settings.jobs = run.jobs;
  settings.seconds_for_each_run = run.timeout_seconds;
  settings.environment = set_tests_environment();
  settings.only = fmt::format("{}", fmt::join(run.only, ","));
  settings.skip = fmt::format("{}", fmt::join(run.skip, ","));
  settings.java = runner_command_line(run, "peep.suite.OneTest");
  settings.java.program.push_back(result.test.id);
  settings.java.program.insert(settings.java.program.end(), result.companions.begin(), result.companions.end());
  explore::Findings findings;
  try {
    if (result.mark) apply_mark(settings, *result.mark);
    findings = explore::search(settings, label);
  } catch (const explore::Obstacle& obstacle) {
    fail(result, obstacle.what());
  }

  explore::Verdict verdict(settings, std::move(findings));
  if (verdict.findings.failure) fail(result, verdict.text());
  const std::string why = verdict.findings.why_unexplored();
  if (result.mark && !why.empty() && result.outcome == Result::Outcome::passed) {
    fail(result, "It is marked @Explore, but " + why);
  }
  return verdict;
}

}  // namespace peep::tools::suite
