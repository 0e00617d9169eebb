// The events that an occurrence makes, given the requests.
#pragma once

#include <string>
#include <vector>

#include "vm/instruments/debugger/stops/occurrence.h"
#include "vm/instruments/debugger/stops/requests.h"

namespace peep::vm::debugger {

struct Match {
  int32_t request;  // 0 if nobody has asked
  EventKind kind;
  Id thread;            // 0 if the event has none
  std::string details;  // what follows the thread on the wire
};

// It goes by every filter but the count. `has_stepped` says whether a step is done here: see stepping.h.
std::vector<Match> matches_of(const Occurrence& occurrence, bool has_stepped);

// For a request that would stop at it if nothing caught it, or else for none.
Match as_uncaught(const Occurrence& thrown);

// The end of a step, wherever the thread stands, for a stop that has no event of its own. With no frame there is none.
std::vector<Match> stop_in_place(Id thread);

std::string pack_matches(const std::vector<Match>& matches);
std::vector<Match> unpack_matches(std::string_view packed);

}  // namespace peep::vm::debugger
