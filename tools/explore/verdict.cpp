#include "tools/explore/verdict.h"

#include <fmt/core.h>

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
constexpr std::array kEndingNames = {"passed", "exception", "exit_status", "deadlock", "step_limit", "crash"};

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

std::string describe_ending(const Settings& settings, const Run& run) {
  switch (run.outcome.ending) {
    case Ending::exception:
      return "an uncaught " + stats::escape_for_terminal(run.cause);
    case Ending::exit_status:
      return fmt::format("exit status {}", run.outcome.status);
    case Ending::deadlock:
      return "a deadlock";
    case Ending::step_limit:
      return fmt::format("no end within the step limit of {} (--max-steps)", settings.step_limit);
    default:
      return fmt::format("signal {} ({})", run.outcome.status, strsignal(run.outcome.status));
  }
}

std::string schedule_argument(const Settings& settings, const Run& run) {
  constexpr size_t kLongestArgument = 16'000;
  std::string text = stats::format_schedule({run.order.seed, settings.step_limit, run.deviations});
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

std::string format_failure(const Settings& settings, const Findings& findings, const std::string& replay) {
  const Failure& failure = *findings.failure;
  const Run& run = failure.run;
  std::string text;
  if (!findings.has_started_thread) {
    text = fmt::format("The program fails before it starts a thread, with {}. No schedule is to blame.\n",
                       describe_ending(settings, run));
  } else {
    text = fmt::format("{} fails with {}.\nTried {}.\n",
                       failure.is_from_survey ? "A survey run" : fmt::format("Seed {}", run.order.seed),
                       describe_ending(settings, run), format_effort(findings));
  }
  if (findings.has_started_thread && !run.story.empty()) {
    text += fmt::format("\nThe schedule has {}", so_many(run.outcome.switches, "switch", "switches"));
    if (failure.first_switches > run.outcome.switches)
      text += fmt::format(", cut down from {}", failure.first_switches);
    text += ":\n\n" + format_story(run);
  }
  if (!failure.output.empty()) text += "\nThe output of that run:\n\n" + format_output(failure.output);
  return text + "\nTo replay it:\n" + replay + "\n";
}

// Empty if the findings can be taken at their word.
std::string warning_for(const Findings& findings) {
  if (findings.failure) {
    if (findings.failure->is_repeatable) return "";
    if (findings.failure->run.outcome.ending == Ending::crash) return "the run was killed, and its schedule is lost";
    return "the same schedule did not fail again, so the program depends on something outside the VM";
  }
  if (findings.schedules == 0) return "the time ran out before any schedule had ended, so nothing was explored";
  if (!findings.has_started_thread) {
    return "the program never started a thread, so there were never two threads to choose between";
  }
  return findings.switch_points == 0 ? "the program never had two threads to choose between" : "";
}

nlohmann::ordered_json failure_json(const Failure& failure, const std::string& replay) {
  const Run& run = failure.run;
  nlohmann::ordered_json story = nlohmann::ordered_json::array();
  for (const auto& [thread, what, place, program_place] : events_of(run)) {
    story.push_back({{"thread", thread}, {"event", what}, {"at", place}, {"from", program_place}});
  }
  nlohmann::ordered_json json{{"kind", kEndingNames[static_cast<size_t>(run.outcome.ending)]}};
  if (!failure.is_from_survey) json["seed"] = run.order.seed;
  if (run.outcome.ending == Ending::exception) json["exception"] = run.cause;
  if (run.outcome.status != 0) json[run.outcome.ending == Ending::crash ? "signal" : "status"] = run.outcome.status;
  json["switches"] = run.outcome.switches;
  json["story"] = story;
  json["output"] = failure.output;
  json["replay"] = replay;
  return json;
}

}  // namespace

void print_verdict(const Settings& settings, const Findings& findings, bool as_json) {
  const std::string warning = warning_for(findings);
  if (!warning.empty()) stats::print_message("warning: " + warning);
  const std::string replay =
      findings.failure ? replay_command(settings, schedule_argument(settings, findings.failure->run)) : "";
  if (as_json) {
    nlohmann::ordered_json json{{"schedules", findings.schedules},
                                {"distinct_schedules", findings.distinct_schedules},
                                {"switch_points", findings.switch_points},
                                {"seconds", findings.seconds},
                                {"out_of_time", findings.is_out_of_time},
                                {"warning", nullptr},
                                {"failure", nullptr}};
    if (!warning.empty()) json["warning"] = warning;
    if (findings.failure) json["failure"] = failure_json(*findings.failure, replay);
    stats::print_output(json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  } else if (findings.failure) {
    stats::print_output(format_failure(settings, findings, replay));
  } else if (!warning.empty()) {
    stats::print_output(fmt::format("Nothing was explored: {}.\n", format_effort(findings)));
  } else {
    stats::print_output(fmt::format("No failure in {}{}.\n", format_effort(findings),
                                    findings.is_out_of_time ? ", when the time ran out" : ""));
  }
}

}  // namespace peep::tools::explore
