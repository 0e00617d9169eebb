#include "tools/suite/exploring.h"

#include <fmt/format.h>

#include <stdexcept>

#include "stats/plumbing/numbers.h"
#include "tools/suite/lane.h"

namespace peep::tools::suite {
namespace {

// What the annotation says goes before the command line. The fields are as orders.h has them.
void apply_mark(explore::Settings& settings, const Fields& mark) {
  const auto parsed = [&](const char* name, const std::string& text, auto parse) {
    const auto value = parse(text);
    if (!value) throw std::invalid_argument(fmt::format("@Explore has {} = \"{}\", which is not one", name, text));
    return *value;
  };
  if (!mark.at(0).empty()) settings.seeds = parsed("seeds", mark[0], explore::parse_seed_range);
  if (!mark.at(1).empty()) settings.seconds = parsed("time", mark[1], explore::parse_duration);
  if (!mark.at(2).empty()) settings.tries = parsed("tries", mark[2], explore::parse_tries);
  settings.races |= mark.at(3) == "true";
  if (!mark.at(4).empty()) settings.ignored_races += (settings.ignored_races.empty() ? "" : ",") + mark[4];
  if (const std::optional<uint32_t> stall = stats::parse_integer<uint32_t>(mark.at(5))) {
    settings.stall_millis = *stall;
    settings.may_outlast_sleep = false;
  }
  // As on the command line, either bound lifts the other's default.
  if (!mark[0].empty() && mark[1].empty()) settings.seconds.reset();
  if (mark[0].empty() && !mark[1].empty()) settings.seeds.last = INT64_MAX;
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
  settings.only = fmt::format("{}", fmt::join(run.only, ","));
  settings.skip = fmt::format("{}", fmt::join(run.skip, ","));
  settings.java = runner_command_line(run, "peep.suite.OneTest");
  settings.java.program.push_back(result.test.id);
  settings.java.program.insert(settings.java.program.end(), result.companions.begin(), result.companions.end());
  try {
    if (!result.mark.empty()) apply_mark(settings, result.mark);
  } catch (const std::invalid_argument& error) {
    fail(result, error.what());
    return {settings, {}};
  }

  const explore::Verdict verdict(settings, explore::search(settings, label));
  if (verdict.findings.failure) fail(result, verdict.text());
  const std::string why = verdict.findings.why_unexplored();
  if (!result.mark.empty() && !why.empty() && result.outcome == Result::Outcome::passed) {
    fail(result, "It is marked @Explore, but " + why);
  }
  return verdict;
}

}  // namespace peep::tools::suite
