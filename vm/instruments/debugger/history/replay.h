// What a replica does when it is told to run.
#pragma once

#include <optional>
#include <string_view>

#include "vm/instruments/debugger/stops/occurrence.h"
#include "vm/instruments/debugger/stops/stepping.h"

namespace peep::vm::debugger {

// The order is its bytes, and then the packed requests.
struct Plan {
  enum class Seeks : uint8_t { nothing, next_stop, last_stop, end_of_collections };

  Seeks seeks;
  Moment end;                       // which it never passes
  int64_t from_tick = 0;            // it seeks nothing before this
  int64_t past_tick = INT64_MAX;    // it ends early, at the first slice that begins after this
  std::optional<Moment> failure{};  // a next stop too
};

// The answer. The replica then stands at `moment`.
struct Arrival {
  struct Find {
    Moment moment;
    bool is_step;
    bool is_sure;  // see StepsBehind
  };

  bool is_refused = false;  // for a mapped file
  Moment moment{};
  uint64_t calls_place = 0, clocks_place = 0;
  std::optional<Find> find{};
};

class Replay {
 public:
  // Each returns the answer once there is one. The first is for the occurrence at which the replica stood.
  std::optional<Arrival> begin(std::string_view order, const Occurrence& occurrence);
  std::optional<Arrival> follow(const Occurrence& occurrence);

 private:
  void seek_last(const Occurrence& occurrence);
  Arrival arrive(const Occurrence& occurrence) const;

  Plan plan_{};
  StepsBehind steps_behind_;
  std::optional<Arrival::Find> find_;
};

}  // namespace peep::vm::debugger
