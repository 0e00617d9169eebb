#include "tools/explore/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "stats/plumbing/output_file.h"
#include "stats/plumbing/text.h"

namespace peep::tools::explore {
namespace {

using stats::Ending;

// In the order of Ending.
constexpr std::array kEndingNames = {"passed",     "exception", "exit_status", "deadlock",
                                     "step_limit", "crash",     "race",        "test"};

struct Event {
  std::string_view thread, what, place, program_place;
};

std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), pieces.back().size() + 1));
  }
  return pieces;
}

std::vector<Event> events_of(const Run& run) {
  std::vector<Event> events;
  for (const std::string_view line : pieces_of(run.story, '\n')) {
    std::vector<std::string_view> fields = pieces_of(line, '\t');
    fields.resize(4);
    events.push_back({fields[0], fields[1], fields[2], fields[3]});
  }
  return events;
}

std::string so_many(uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string describe_ending(const Run& run) {
  switch (run.outcome.ending) {
    case Ending::exception:
      return "an uncaught " + stats::escape_for_terminal(run.cause);
    case Ending::exit_status:
      return fmt::format("exit status {}", run.outcome.status);
    case Ending::deadlock:
      return "a deadlock";
    case Ending::step_limit:
      return fmt::format("no end within the step limit of {} (--max-steps)", run.order.step_limit);
    case Ending::race:
      return "a data race";
    case Ending::test:
      return stats::escape_for_terminal(run.cause);
    default:
      return fmt::format("signal {} ({})", run.outcome.status, strsignal(run.outcome.status));
  }
}

std::string schedule_argument(const Run& run) {
  constexpr size_t kLongestArgument = 16'000;
  std::string text = stats::format_schedule(run.schedule());
  if (text.size() <= kLongestArgument) return text;
  const std::string path = fmt::format("peep-{:016x}.schedule", run.outcome.fingerprint);
  stats::write_file(path, text + "\n");
  return "@" + path;
}

std::string format_story(const Run& run) {
  std::string text;
  int number = 0;
  for (const auto& [thread, what, place, program_place] : events_of(run)) {
    text +=
        thread.empty() ? fmt::format("      {}\n", what) : fmt::format("{:>4}. \"{}\" {}\n", ++number, thread, what);
    if (!place.empty()) text += fmt::format("        at {}\n", place);
    if (!program_place.empty()) text += fmt::format("        from {}\n", program_place);
  }
  return text;
}

// Tabs stay, since stack traces are indented with them.
std::string format_output(std::string_view output) {
  constexpr size_t kMostLines = 200;
  const std::vector<std::string_view> lines = pieces_of(output, '\n');
  const size_t skipped = lines.size() - std::min(lines.size(), kMostLines);
  std::string text = skipped != 0 ? fmt::format("({} left out)\n", so_many(skipped, "line", "lines")) : "";
  for (size_t i = skipped; i < lines.size(); ++i) {
    std::string_view separator;
    for (const std::string_view piece : pieces_of(lines[i], '\t')) {
      text.append(std::exchange(separator, "\t")).append(stats::escape_for_terminal(piece));
    }
    text += '\n';
  }
  return text;
}

std::string format_effort(const Findings& findings) {
  return fmt::format("{} ({} distinct, {}) in {:.1f} s", so_many(findings.schedules, "schedule", "schedules"),
                     findings.distinct_schedules, so_many(findings.switch_points, "switch point", "switch points"),
                     findings.seconds);
}

std::string replay_in_build(const BuildsTest& test, const std::string& schedule) {
  std::string dotted = test.name;
  std::ranges::replace(dotted, '#', '.');
  return fmt::format("PEEP_REPLAY={0}{1} mvn test -Dtest={2}\nPEEP_REPLAY={0}{1} gradle test --tests {3}",
                     test.replay_prefix, schedule, shell_word(test.name), shell_word(dotted));
}

std::string format_failure(const Verdict& verdict) {
  const Findings& findings = verdict.findings;
  const Failure& failure = *findings.failure;
  const Run& run = failure.run;
  std::string text;
  if (!findings.has_started_thread) {
    text = fmt::format("The program fails before it starts a thread, with {}. No schedule is to blame.\n",
                       describe_ending(run));
    if (verdict.settings.builds_test)
      text += "Its class's @BeforeAll has also run in the build's VM, and may have left a file or a port.\n";
  } else {
    text = fmt::format("{} fails with {}.\nTried {}.\n",
                       failure.is_from_survey ? "A survey run" : fmt::format("Seed {}", run.order.seed),
                       describe_ending(run), format_effort(findings));
  }
  if (findings.has_started_thread && !run.story.empty()) {
    text += fmt::format("\nThe schedule has {}", so_many(run.outcome.switches, "switch", "switches"));
    if (failure.first_switches > run.outcome.switches)
      text += fmt::format(", cut down from {}", failure.first_switches);
    text += ":\n\n" + format_story(run);
  }
  if (std::ranges::count(verdict.untried, "timeouts") != 0 &&
      std::ranges::count(run.deviations, stats::Deviation::kStall, &stats::Deviation::action) != 0) {
    text +=
        fmt::format("\nIt takes a thread that is held up until a sleep or a timeout ends. To trust those, add {}.\n",
                    verdict.settings.builds_test ? "stall = 0" : "--stall 0");
  }
  if (!failure.output.empty()) text += "\nThe output of that run:\n\n" + format_output(failure.output);
  return text + "\nTo replay it:\n" + verdict.replay + "\n";
}

nlohmann::ordered_json failure_json(const Failure& failure, const std::string& schedule, const std::string& replay) {
  const Run& run = failure.run;
  nlohmann::ordered_json story = nlohmann::ordered_json::array();
  for (const auto& [thread, what, place, program_place] : events_of(run)) {
    story.push_back({{"thread", thread}, {"event", what}, {"at", place}, {"from", program_place}});
  }
  nlohmann::ordered_json json{{"kind", kEndingNames[static_cast<size_t>(run.outcome.ending)]}};
  if (!failure.is_from_survey) json["seed"] = run.order.seed;
  if (run.outcome.ending == Ending::exception || run.outcome.ending == Ending::test) json["exception"] = run.cause;
  if (run.outcome.status != 0) json[run.outcome.ending == Ending::crash ? "signal" : "status"] = run.outcome.status;
  json["switches"] = run.outcome.switches;
  json["story"] = story;
  json["output"] = failure.output;
  json["schedule"] = schedule;
  json["replay"] = replay;
  return json;
}

}  // namespace

Verdict::Verdict(const Settings& searched, Findings found)
    : settings(searched), findings(std::move(found)), warnings(findings.warnings) {
  const std::pair<bool, const char*> kinds[] = {{settings.races, "races"},
                                                {settings.tries.stale_reads, "stale-reads"},
                                                {settings.tries.spurious_wakeups, "spurious-wakeups"},
                                                {settings.tries.timeouts, "timeouts"}};
  for (const auto& [is_tried, name] : kinds) {
    if (!is_tried && !settings.replay) untried.emplace_back(name);
  }
  if (const std::string why = findings.why_unexplored(); !why.empty()) warnings.push_back(why);
  if (findings.unrepeated != 0) {
    warnings.push_back(fmt::format("{} failed, but not in a replay, so the program depends on something outside the VM",
                                   so_many(findings.unrepeated, "schedule", "schedules")));
  }
  if (!findings.failure) return;
  const Run& run = findings.failure->run;
  if (run.outcome.ending == Ending::crash) warnings.emplace_back("the run was killed, and its schedule is lost");
  schedule = schedule_argument(run);
  replay = settings.builds_test ? replay_in_build(*settings.builds_test, schedule) : replay_command(settings, schedule);
}

void Verdict::debug(const std::string& address) const {
  replace_process(launch_command(settings, {"-Xpeep:schedule=" + schedule, "-Xpeep:debug=" + address}));
}

std::vector<std::string> Verdict::all_warnings() const {
  std::vector<std::string> all;
  all.reserve(findings.unmatched.size() + warnings.size());
  for (const std::string& entry : findings.unmatched) all.push_back(entry + " matched no class");
  all.insert(all.end(), warnings.begin(), warnings.end());
  return all;
}

std::string Verdict::text() const {
  if (findings.failure) return format_failure(*this);
  if (!findings.why_unexplored().empty()) return fmt::format("Nothing was explored: {}.\n", format_effort(findings));
  return fmt::format("No failure{} in {}{}.\n{}", findings.unrepeated != 0 ? " that repeats" : "",
                     format_effort(findings), findings.is_out_of_time ? ", when the time ran out" : "",
                     describe_untried());
}

nlohmann::ordered_json Verdict::json() const {
  nlohmann::ordered_json json{{"schedules", findings.schedules},
                              {"distinct_schedules", findings.distinct_schedules},
                              {"switch_points", findings.switch_points},
                              {"seconds", findings.seconds},
                              {"out_of_time", findings.is_out_of_time},
                              {"not_tried", untried},
                              {"warning", nullptr},
                              {"failure", nullptr}};
  if (const std::vector<std::string> all = all_warnings(); !all.empty())
    json["warning"] = fmt::format("{}", fmt::join(all, "; "));
  if (findings.failure) json["failure"] = failure_json(*findings.failure, schedule, replay);
  return json;
}

std::string Verdict::describe_untried() const {
  if (untried.empty()) return "";
  const bool lacks_races = untried.front() == "races";
  const std::vector<std::string> tries(untried.begin() + (lacks_races ? 1 : 0), untried.end());
  std::vector<std::string> words;
  for (const std::string& name : untried) {
    words.push_back(name == "races"         ? "data races"
                    : name == "stale-reads" ? "stale reads"
                    : name == "timeouts"    ? name
                                            : "spurious wake-ups");
  }
  if (settings.builds_test)
    return fmt::format("Not tried: {}. See races and tries of @Explore\n", fmt::join(words, ", "));
  return fmt::format("Not tried: {}. Add{}{}{}\n", fmt::join(words, ", "), lacks_races ? " --races" : "",
                     tries.empty() ? "" : " --try ", fmt::join(tries, ","));
}

}  // namespace peep::tools::explore
