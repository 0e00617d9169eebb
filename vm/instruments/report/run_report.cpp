#include "vm/instruments/report/run_report.h"

#include <fmt/core.h>
#include <unistd.h>

#include <set>
#include <stdexcept>

#include "stats/options/counting_rules.h"
#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "stats/publishing/report_file.h"
#include "vm/instruments/agents/agents.h"
#include "vm/instruments/counters/perf_phases.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/counters/sample.h"
#include "vm/instruments/heap/census/heap_stats.h"
#include "vm/instruments/heap/why/at_exit.h"
#include "vm/instruments/profiles/allocation_trace.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/places.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/regions.h"
#include "vm/instruments/profiles/time.h"
#include "vm/instruments/report/profile_report.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/instruments/requests/requests.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/process/spare_descriptors.h"

namespace peep::vm {
namespace {

using Notes = std::set<std::string, std::less<>>;
Notes influences;
bool is_report_named_by_default = false;

void note_influence(std::string_view source) {
  if (!influences.contains(source)) influences.emplace(source);
}

void write_run(stats::JsonWriter& report, Completeness completeness, bool is_running = false) {
  if (landmarks::has_read_environment()) note_influence("environment");
  report.name("run").begin_object();
  report.members({{"peep", PEEP_VERSION},
                  {"jdk", landmarks::jdk_version()},
                  {"seed", options().peep.seed},
                  {"intrinsics", stats::kIntrinsicsVersion},
                  {"linkage", stats::kLinkageVersion},
                  {"command", options().java_command()}});
  report.name("only").array(options().peep.only);
  report.name("skip").array(options().peep.skip);
  std::vector<std::string> agents, agent_options;
  for (const StartedAgent& agent : started_agents()) {
    agents.push_back(agent.name);
    agent_options.push_back(agent.options);
  }
  report.name("agents").array(agents);
  report.name("agent_options").array(agent_options);
  report.name("outside").array(influences);
  report.name("disturbed").array(disturbances);
  report.member("truncated", are_stacks_truncated());
  if (completeness != Completeness::whole) report.member("incomplete", true);
  if (is_running) report.member("running", true);
  report.end();
}

void write_counts(stats::JsonWriter& json, const RegionCounts& counts) {
  json.begin_object();
  for (size_t i = 0; i < counts.size(); ++i) {
    if (i < kRegionBytecodes || profiling.bytecodes) json.member(kRegionCountNames[i], counts[i]);
  }
  json.end();
}

void write_regions(stats::JsonWriter& report) {
  report.name("regions").begin_array(stats::kReportArray);
  for (const auto& [name, totals] : regions_so_far()) {
    report.begin_object();
    report.members({{"name", name}, {"entries", totals.entries}});
    write_counts(report.name("counts"), totals.own);
    write_counts(report.name("linkage"), totals.linkage);
    report.end();
  }
  report.end();
}

// Leaves `members` as it was if they do not fit.
bool add_profiles(std::string& members) {
  const size_t size = members.size();
  if (try_allocating([&] { write_profile_report(members); })) return true;
  members.resize(size);
  members.shrink_to_fit();
  stats::print_message("the report is incomplete: " + describe_native_shortage("its profiles"));
  return false;
}

void print_closing_messages() {
  try {
    stop_trace();
  } catch (const std::runtime_error& error) {
    stats::print_message(stats::escape_for_terminal(error.what()));
  }
  if (options().peep.only.empty() && options().peep.skip.empty()) return;
  for (const FocusEntry& entry : unmatched_focus_entries()) {
    stats::print_message(fmt::format("warning: {} {} matched no class", entry.includes ? "--only" : "--skip",
                                     stats::escape_for_terminal(entry.pattern)));
  }
}

// Adds to `members`. Returns false, having said why, if the report is not whole.
bool finish_run_report(Completeness completeness, std::string& members) {
  print_closing_messages();
  const std::string& path = options().peep.report;
  if (path.empty()) return true;
  if (is_report_named_by_default) stats::print_message("to read the profile: peep show " + path);
  stats::JsonWriter report = stats::continue_report(members);
  if (profiling.time && completeness == Completeness::whole) take_time_sample();
  write_regions(report);
  write_answers_at_exit(report);
  if (completeness == Completeness::whole && !options().peep.profile.empty() && !add_profiles(members)) {
    completeness = Completeness::cut_short;
  }
  write_run(report, completeness);
  return completeness == Completeness::whole;
}

const RequestKind kReportRequest("report", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() != 1) throw std::runtime_error("expected nothing after 'report'");
  std::string members;
  stats::JsonWriter report = stats::continue_report(members);
  write_regions(report);
  if (!options().peep.profile.empty()) write_profile_report(members);
  write_run(report, Completeness::whole, /*is_running=*/true);
  stats::write_report(take_sample(), members, [&](std::string_view text) { reply += text; });
});

}  // namespace

void prepare_report() {
  is_report_named_by_default = options().peep.report.empty() && !options().peep.profile.empty();
  if (is_report_named_by_default) options().peep.report = "peep-%p.json";
  options().peep.report = stats::expand_report_path(options().peep.report, getpid());
  events::outside_influence.listen(note_influence);
  events::vm_ending.listen([](Ending& ending) { ending.is_recorded &= write_last_output(ending.completeness); });
}

bool write_last_output(Completeness completeness) {
  if (!stop_publishing()) return true;
  const FreedDescriptors descriptors;
  std::string members;
  stats::JsonWriter report = stats::continue_report(members);
  finish_perf_phases(report);
  if (options().peep.heap_stats && completeness == Completeness::whole) print_heap_stats({});
  const stats::Sample last = take_sample();
  const bool is_whole = finish_run_report(completeness, members);
  return write_last_sample(last, members) && is_whole;
}

}  // namespace peep::vm
