// Charges one event's readings to alternating mutator and GC phases, the mutator's first.
#pragma once

#include <cstdint>
#include <vector>

#include "stats/perf/perf_event.h"

namespace peep::stats {

struct PhaseValue {
  enum class Status : uint8_t {
    absent,  // There was no such phase.
    counted,
    contended,   // It never got a physical counter.
    overflowed,  // It went backwards or past 63 bits.
  };

  Status status = Status::absent;
  int64_t count = 0;
  bool operator==(const PhaseValue&) const = default;
};

struct PhaseSummary {
  int64_t phases = 0;
  PhaseValue total, min, max, last;
};

enum class PhaseKind : uint8_t { mutator, gc, merged };

class PhaseCounter {
 public:
  PhaseCounter(PerfReading start, bool keeps_every_phase) : previous_(start), keeps_every_phase_(keeps_every_phase) {}

  // The reading also starts the next phase, so nothing falls between two.
  void end_phase(PerfReading reading);

  PhaseSummary summary(PhaseKind kind) const;
  // Whether any value is an estimate: a count times enabled over running.
  bool is_scaled() const { return is_scaled_; }
  const std::vector<PhaseValue>& every_phase() const { return every_phase_; }

 private:
  struct Tally {
    void add(PhaseValue value, uint64_t enabled_ns);
    PhaseSummary summary() const;

    int64_t phases = 0;
    int64_t sum = 0, min = INT64_MAX, max = -1;  // Of the counted phases.
    uint64_t counted_ns = 0, contended_ns = 0;
    bool has_overflowed = false;
    PhaseValue last;
  };

  PerfReading previous_;
  bool keeps_every_phase_;
  bool is_scaled_ = false;
  Tally mutator_, gc_, merged_;
  std::vector<PhaseValue> every_phase_;
};

}  // namespace peep::stats
