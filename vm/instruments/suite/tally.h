// What a test has done, line by line, read off the profiles.
#pragma once

#include <string>

#include "stats/suite/protocol.h"

namespace peep::vm::suite {

// Turns the profiles on that a tally needs. Comes before the first thread.
void prepare_tallies();

// That class's static initialisers hold the constants, assertions and switches of all its tests, so they count for
// none. Nor do those of the classes that are nested in it. What they call does.
void name_test_class(std::string name);

// Sends the work since the last call, unless that was nobody's.
void begin_share(int socket, stats::suite::Share next);
bool is_counting();

}  // namespace peep::vm::suite
