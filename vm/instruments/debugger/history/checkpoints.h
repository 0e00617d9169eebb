// The history: replicas that were left behind as the run went, from any of which it can be run again. They are thinned
// so that they lie close together only near the present, and near the moment that the debugger shows.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "vm/instruments/debugger/history/replica.h"
#include "vm/instruments/debugger/stops/occurrence.h"

namespace peep::vm::debugger {

struct Checkpoint {
  std::shared_ptr<Replica> replica;
  Moment moment;
  uint64_t calls_place, clocks_place;  // in the journals
};

// Begins a history, whose start is this, as in "cannot go back past WHAT"; or ends it.
void begin_history(std::string_view what);
void end_history();
const std::string& start_of_history();
// It changes whenever the history begins anew.
uint64_t history_number();

// Leaves one behind if it is time to. Returns true in its process.
bool leave_checkpoint_if_due(const Occurrence& occurrence);
// The same at a stop, where it is time only if there is none.
bool leave_first_checkpoint(const Occurrence& occurrence);
// For one that a replay has made.
void add_checkpoint(Checkpoint checkpoint, int64_t shown_tick);

// The latest that is before the tick, or else the first. Nothing if there is no history.
std::optional<Checkpoint> checkpoint_before(int64_t tick);
bool is_first_checkpoint(const Checkpoint& checkpoint);

}  // namespace peep::vm::debugger
