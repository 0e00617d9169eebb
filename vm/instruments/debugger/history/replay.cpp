#include "vm/instruments/debugger/history/replay.h"

#include <cstring>

#include "vm/instruments/debugger/history/own_files.h"
#include "vm/instruments/debugger/history/recording.h"
#include "vm/instruments/debugger/stops/matching.h"
#include "vm/instruments/debugger/stops/probes.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm::debugger {

std::optional<Arrival> Replay::begin(std::string_view order, const Occurrence& occurrence) {
  *this = {};
  std::memcpy(&plan_, order.data(), sizeof plan_);
  if (!take_own_files()) return Arrival{.is_refused = true};
  mode = Mode::replaying;
  unpack_requests(order.substr(sizeof plan_));
  restart_steps();
  awaited_moment = plan_.end;
  awaits_any_moment = plan_.seeks == Plan::Seeks::end_of_collections;
  first_probed_tick = plan_.seeks == Plan::Seeks::nothing ? plan_.end.tick : plan_.from_tick;
  revise_probes();
  if (plan_.end.is_that_of(occurrence)) return arrive(occurrence);
  if (plan_.seeks == Plan::Seeks::last_stop) seek_last(occurrence);
  return std::nullopt;
}

std::optional<Arrival> Replay::follow(const Occurrence& occurrence) {
  if (slices_begun() > plan_.end.slice) go_astray();
  // The debugger has been told of classes and threads already.
  if (plan_.seeks == Plan::Seeks::next_stop && occurrence.is_located()) {
    const bool has_stepped = completes_step(occurrence);
    if (!matches_of(occurrence, has_stepped).empty()) find_ = {Moment::of(occurrence), has_stepped, true};
    if (find_ || (plan_.failure && plan_.failure->is_that_of(occurrence))) return arrive(occurrence);
  }
  const bool is_far_enough =
      awaits_any_moment ? occurrence.kind == Occurrence::Kind::arrival && collections_ended == plan_.end.collections
                        : occurrence.kind == Occurrence::Kind::slice_start && ticks() > plan_.past_tick;
  if (is_far_enough || plan_.end.is_that_of(occurrence)) return arrive(occurrence);
  if (plan_.seeks == Plan::Seeks::last_stop) seek_last(occurrence);
  return std::nullopt;
}

void Replay::seek_last(const Occurrence& occurrence) {
  if (!occurrence.is_located() || ticks() < plan_.from_tick) return;
  const StepsBehind::Verdict verdict = steps_behind_.judge(occurrence);
  const bool is_step = verdict != StepsBehind::Verdict::no;
  if (!matches_of(occurrence, is_step).empty()) {
    find_ = {Moment::of(occurrence), is_step, verdict != StepsBehind::Verdict::unsure};
  }
}

Arrival Replay::arrive(const Occurrence& occurrence) const {
  return {false, Moment::of(occurrence), call_journal.place(), clock_journal.place(), find_};
}

}  // namespace peep::vm::debugger
