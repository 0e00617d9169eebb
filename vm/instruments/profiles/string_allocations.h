// Strings by place, each with the array that holds its text.
//
// Nothing about an array's allocation shows that it will be a string's, so each new string is looked at once it has
// its array. An array counts with the first string that takes it, and not at all if it is older than the watch.
#pragma once

#include "vm/instruments/profiles/allocations.h"

namespace peep::vm {

// Volume::objects counts the strings.
using StringRows = Numbering<PlaceId, Volume>;

[[gnu::visibility("hidden")]] inline bool is_watching_strings = false;
void watch_strings(bool watch);

// For each new object, as note_allocation has it.
void note_for_strings(Object* object, const AllocationKey& key);

// All that was ever counted, but for the strings that are still being made.
StringRows& settled_string_rows();

}  // namespace peep::vm
