// Words for waits and for the locks that are held: see vm/instruments/subject/names.h.
#pragma once

#include <string>

#include "vm/instruments/explore/run.h"
#include "vm/instruments/subject/names.h"

namespace peep::vm::explore {

// What a blocked or unmounted thread does: "waits to lock Account#2, which "second" holds".
std::string describe_block(const Actor& actor);

// " (holding A and B)", or nothing.
std::string describe_monitors_held(const Actor& actor);

std::string name_runner(const Runner& runner);

}  // namespace peep::vm::explore
