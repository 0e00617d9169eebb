// The natives of peep.Timing.
#include <stdexcept>

#include "stats/perf/perf_event.h"
#include "vm/host/processor/processor.h"
#include "vm/instruments/counters/perf_phases.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

std::vector<stats::PerfEvent>* program_events = nullptr;  // null until perfEventInit

int64_t read_cycles() { return options().peep.seed ? monotonic_nanos() : processor::read_cycle_counter(); }

void init_perf_events(Object* names) {
  const std::string list = string_text(non_null(names));
  std::string problem;
  try {
    delete std::exchange(program_events, new std::vector(stats::open_perf_events(list)));
  } catch (const std::runtime_error& error) {
    problem = error.what();
  }
  if (!problem.empty()) raise(errors::kIllegalArgument, problem);
}

void read_perf_event(int32_t index, Array* values) {
  const std::span<const stats::PerfEvent> events = program_events != nullptr ? *program_events : phase_events();
  if (non_null(values)->length < 3) raise(errors::kArrayIndex, "perfEventRead needs an array of 3 elements");
  if (static_cast<uint32_t>(index) >= events.size()) {
    raise(errors::kIndex, "there is no perf event " + std::to_string(index) + ": perfEventInit has named " +
                              std::to_string(events.size()));
  }
  events::outside_influence("perf events");
  const stats::PerfEvent& event = events[index];
  const std::optional<stats::PerfReading> reading = event.read();
  if (!reading) raise(errors::kUnsupportedOperation, event.name() + " is UNAVAILABLE: " + event.problem());
  values->data<uint64_t>()[0] = reading->count;
  values->data<uint64_t>()[1] = reading->enabled_ns;
  values->data<uint64_t>()[2] = reading->running_ns;
}

constexpr BuiltinMethod kTimingMethods[] = {builtin<read_cycles>("cycles"), builtin<init_perf_events>("perfEventInit"),
                                            builtin<read_perf_event>("perfEventRead")};
const BuiltinClass kTimingClass("peep/Timing", kTimingMethods);

}  // namespace
}  // namespace peep::vm
