#include "stats/perf/phase_counter.h"

#include <algorithm>

namespace peep::stats {
namespace {

using PhaseStatus = PhaseValue::Status;
using WideCount = __uint128_t;

PhaseValue in_63_bits(WideCount count) {
  if (count > INT64_MAX) return {PhaseStatus::overflowed};
  return {PhaseStatus::counted, static_cast<int64_t>(count)};
}

PhaseValue scale_count(uint64_t count, uint64_t enabled_ns, uint64_t running_ns) {
  if (running_ns >= enabled_ns) return in_63_bits(count);
  if (running_ns == 0) return {PhaseStatus::contended};
  return in_63_bits((WideCount{count} * enabled_ns + running_ns / 2) / running_ns);
}

}  // namespace

void PhaseCounter::end_phase(PerfReading reading) {
  const PerfReading start = std::exchange(previous_, reading);
  const uint64_t enabled_ns = reading.enabled_ns - start.enabled_ns;
  const uint64_t running_ns = reading.running_ns - start.running_ns;
  const bool is_sound = start.count <= reading.count && reading.count <= INT64_MAX &&
                        start.enabled_ns <= reading.enabled_ns && start.running_ns <= reading.running_ns;
  const PhaseValue value =
      is_sound ? scale_count(reading.count - start.count, enabled_ns, running_ns) : PhaseValue{PhaseStatus::overflowed};
  is_scaled_ |= is_sound && running_ns < enabled_ns && running_ns > 0;
  (merged_.phases % 2 == 0 ? mutator_ : gc_).add(value, enabled_ns);
  merged_.add(value, enabled_ns);
  // An earlier phase with no counter is estimated from this one.
  is_scaled_ |= merged_.contended_ns > 0 && merged_.counted_ns > 0;
  if (keeps_every_phase_) every_phase_.push_back(value);
}

PhaseSummary PhaseCounter::summary(PhaseKind kind) const {
  if (kind != PhaseKind::merged) return (kind == PhaseKind::gc ? gc_ : mutator_).summary();
  PhaseSummary merged = merged_.summary();
  // The two kinds run at different rates, so each estimates its own gaps where it can.
  const PhaseValue mutator = mutator_.summary().total, gc = gc_.summary().total;
  if (mutator.status == PhaseStatus::counted && gc.status == PhaseStatus::counted) {
    merged.total = in_63_bits(static_cast<WideCount>(mutator.count) + gc.count);
  } else if (mutator.status == PhaseStatus::overflowed || gc.status == PhaseStatus::overflowed) {
    merged.total = {PhaseStatus::overflowed};
  }
  return merged;
}

void PhaseCounter::Tally::add(PhaseValue value, uint64_t enabled_ns) {
  ++phases;
  last = value;
  if (value.status == PhaseStatus::counted) {
    has_overflowed |= __builtin_add_overflow(sum, value.count, &sum);
    min = std::min(min, value.count);
    max = std::max(max, value.count);
    counted_ns += enabled_ns;
  } else if (value.status == PhaseStatus::contended) {
    contended_ns += enabled_ns;
  } else {
    has_overflowed = true;
  }
}

PhaseSummary PhaseCounter::Tally::summary() const {
  if (phases == 0) return {0, {PhaseStatus::counted}, {}, {}, {}};
  // Phases that had no counter are taken to have run at the rate of the others.
  const PhaseValue total =
      has_overflowed ? PhaseValue{PhaseStatus::overflowed} : scale_count(sum, counted_ns + contended_ns, counted_ns);
  if (total.status != PhaseStatus::counted) return {phases, total, total, total, last};
  return {phases, total, {PhaseStatus::counted, min}, {PhaseStatus::counted, max}, last};
}

}  // namespace peep::stats
