// --ignore-race.
#pragma once

#include <utility>

#include "vm/instruments/subject/variables.h"

namespace peep::vm::races {

using LinePair = std::pair<uint32_t, uint32_t>;  // see Stance::line

// Whether a pattern names the field, or the one that holds this array or object of the JDK's.
bool is_ignored(const Variable& variable, LinePair lines);

}  // namespace peep::vm::races
