#include "vm/instruments/counters/perf_phases.h"

#include <unistd.h>

#include <stdexcept>

#include "stats/perf/phase_text.h"
#include "stats/publishing/report_file.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

struct PerfPhases {
  std::vector<stats::PerfEvent> events;
  std::vector<stats::PhaseResult> results{};  // one for each event
};

PerfPhases* perf_phases = nullptr;

}  // namespace

void start_perf_phases() {
  if (options().peep.perf_events.empty()) return;
  perf_phases = new PerfPhases{stats::open_perf_events(options().peep.perf_events)};
  for (const stats::PerfEvent& event : perf_phases->events) {
    for (const stats::PhaseResult& earlier : perf_phases->results) {
      if (earlier.name == event.name()) throw std::runtime_error("--perf-events names " + event.name() + " twice");
    }
    const stats::PhaseCounter counter(event.read().value_or(stats::PerfReading{}), options().peep.perf_phases);
    perf_phases->results.push_back({event.name(), counter, "", event.is_narrowed_to_user_mode()});
  }
}

void end_perf_phase() {
  for (size_t i = 0; i < phase_events().size(); ++i) {
    stats::PhaseResult& result = perf_phases->results[i];
    if (const std::optional<stats::PerfReading> reading = perf_phases->events[i].read()) {
      result.counter.end_phase(*reading);
    } else if (result.problem.empty()) {
      result.problem = perf_phases->events[i].problem();
    }
  }
}

void finish_perf_phases(stats::JsonWriter& report) {
  if (perf_phases == nullptr) return;
  end_perf_phase();
  stats::write_all(STDERR_FILENO, "peep: perf events at exit\n" + stats::format_phase_table(perf_phases->results));
  report.name("perf_events").begin_object(stats::kReportObject);
  stats::write_phase_members(report, perf_phases->results);
  report.end();
}

std::span<const stats::PerfEvent> phase_events() {
  if (perf_phases == nullptr) return {};
  return perf_phases->events;
}

}  // namespace peep::vm
